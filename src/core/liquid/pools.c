// Sorts the columns and faces into pools. Pools, and the columns of each, go by position, so that
// the result does not depend on what else is awake.
#include "core/liquid/network.h"

typedef struct {
    NetworkPart *part;
    Pool **last_pool;
    Flank lead;
} Grouping;

static Grouping start_grouping(NetworkPart *part) {
    return (Grouping){part, &part->pools, world_random(part->world, 0, 0, SALT_DIRECTION) & 1};
}

static Pool *add_pool(Grouping *grouping, Kind kind) {
    NetworkPart *part = grouping->part;
    Pool *pool = arena_take(&part->arena, sizeof *pool);
    if (!pool) return NULL;
    *pool = (Pool){.part = part,
                   .last_face = &pool->faces,
                   .friction = part->world->materials.of[kind].friction,
                   .lead = grouping->lead};
    *grouping->last_pool = pool;
    grouping->last_pool = &pool->next;
    return pool;
}

static inline void add_face(Pool *pool, FlowFace *face) {
    face->next_in_pool = NULL;
    *pool->last_face = face;
    pool->last_face = &face->next_in_pool;
    pool->has_mouth |= face->down;
}

static inline bool add_column(Grouping *grouping, Column *column, Column *root) {
    if (!root->pool && !(root->pool = add_pool(grouping, root->kind))) return false;
    Pool *pool = column->pool = root->pool;
    Column *last = column->along[SIDE_LEFT] = pool->ends[SIDE_RIGHT];
    column->along[SIDE_RIGHT] = NULL;
    *(last ? &last->along[SIDE_RIGHT] : &pool->ends[SIDE_LEFT]) = column;
    pool->ends[SIDE_RIGHT] = column;
    pool->count++;
    grouping->part->columns++;
    EACH_FACE(column, SIDE_RIGHT, face) add_face(pool, face);
    return true;
}

// Like pool_root, but it stops before it could meet another strip's search.
static inline Column *root_in_strip(Column *column) {
    for (; column->joined && !column->crosses; column = column->joined)
        if (column->joined->joined) column->joined = column->joined->joined;
    return column;
}

// Visits a stack's columns, each after its outlets.
#define EACH_COLUMN_AND_OUTLET(stack, column)                                                      \
    for (Column *layer = (stack)->layer; layer; layer = layer->above)                              \
        for (Column * (column) = layer->outlets ? layer->outlets : layer; (column);                \
             (column) = (column) == layer ? NULL                                                   \
                        : (column)->above ? (column)->above                                        \
                                          : layer)

static inline bool group_stack(Grouping *grouping, const ColumnStack *stack) {
    NetworkPart *part = grouping->part;
    bool fits = true, crosses = false;
    EACH_COLUMN_AND_OUTLET(stack, column) {
        Column *root = root_in_strip(column);
        crosses |= root->crosses;
        if (!root->crosses && !add_column(grouping, column, root)) return false;
        EACH_FACE(column, SIDE_RIGHT, face) fits &= LIST_ADD(part->faces, (FaceEntry){face});
    }
    if (stack->mouth) {
        Pool *pool = stack->mouth->ends[0]->pool;
        if (pool) add_face(pool, stack->mouth);
        fits &= LIST_ADD(part->faces, (FaceEntry){stack->mouth});
    }
    return fits && (!crosses || LIST_ADD(part->crossing, (StackEntry){stack}));
}

bool pools_group(NetworkPart *part, Span span) {
    Grouping grouping = start_grouping(part);
    ColumnStack *const *lowest = part->world->liquid->lowest;
    for (int x = span.from; x < span.to; x++)
        for (const ColumnStack *stack = lowest[x]; stack; stack = stack->next)
            if (!group_stack(&grouping, stack)) return false;
    return true;
}

static bool group_crossing(Grouping *grouping, const ColumnStack *stack) {
    EACH_COLUMN_AND_OUTLET(stack, column) {
        Column *root = pool_root(column);
        if (root->crosses && !add_column(grouping, column, root)) return false;
    }
    Pool *pool = stack->mouth ? stack->mouth->ends[0]->pool : NULL;
    if (pool && pool->part == grouping->part) add_face(pool, stack->mouth);
    return true;
}

bool pools_group_crossing(NetworkPart *seams) {
    Grouping grouping = start_grouping(seams);
    EACH_PART(seams->world->liquid, part) {
        for (int i = 0; i < part->crossing.count; i++)
            if (!group_crossing(&grouping, part->crossing.items[i].stack)) return false;
    }
    return true;
}
