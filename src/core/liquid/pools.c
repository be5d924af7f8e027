// Sorts the columns and faces into pools. Pools, and the columns of each, go by position, so that
// the result does not depend on what else is awake.
#include "core/liquid/network.h"

typedef struct {
    NetworkPart *part;
    Pool **last_pool;
    Flank lead;
    bool crossing; // it makes the pools that cross a seam, and no others
    bool passed;   // over a column of this stack
    int columns;
} Grouping;

static Grouping start_grouping(NetworkPart *part, bool crossing) {
    return (Grouping){.part = part,
                      .last_pool = &part->pools,
                      .lead = world_random(part->world, 0, 0, SALT_DIRECTION) & 1,
                      .crossing = crossing};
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

// Its strip lists it, whichever pool it is of.
static inline bool add_face(const Grouping *grouping, Pool *pool, FlowFace *face) {
    if (pool) {
        face->next_in_pool = NULL;
        *pool->last_face = face;
        pool->last_face = &face->next_in_pool;
        pool->has_mouth |= face->down;
    }
    return grouping->crossing || LIST_ADD(grouping->part->faces, (FaceEntry){face});
}

static inline void append_column(Pool *pool, Column *column) {
    Column *last = column->along[SIDE_LEFT] = pool->ends[SIDE_RIGHT];
    column->along[SIDE_RIGHT] = NULL;
    column->pool = pool;
    *(last ? &last->along[SIDE_RIGHT] : &pool->ends[SIDE_LEFT]) = column;
    pool->ends[SIDE_RIGHT] = column;
    pool->count++;
}

// Like pool_root, but it stops before it could meet another strip's search.
static inline Column *root_in_strip(Column *column) {
    for (; column->joined && !column->crosses; column = column->joined)
        if (column->joined->joined) column->joined = column->joined->joined;
    return column;
}

static inline bool add_column(Grouping *grouping, Column *column) {
    Column *root = grouping->crossing ? pool_root(column) : root_in_strip(column);
    Pool *pool = NULL;
    if (root->crosses == grouping->crossing) {
        if (!root->pool && !(root->pool = add_pool(grouping, root->kind))) return false;
        append_column(pool = root->pool, column);
        grouping->columns++;
    } else {
        grouping->passed = true;
    }
    bool fits = true;
    EACH_FACE(column, SIDE_RIGHT, face) fits &= add_face(grouping, pool, face);
    return fits;
}

static inline bool add_stack(Grouping *grouping, const ColumnStack *stack) {
    grouping->passed = false;
    for (Column *column = stack->layer; column; column = column->above) {
        for (Column *outlet = column->outlets; outlet; outlet = outlet->above)
            if (!add_column(grouping, outlet)) return false;
        if (!add_column(grouping, column)) return false;
    }
    if (!stack->mouth) return true;
    Pool *pool = stack->mouth->ends[0]->pool;
    return add_face(grouping, pool && pool->part == grouping->part ? pool : NULL, stack->mouth);
}

INLINE_CALLS bool pools_group(NetworkPart *part, Span span) {
    Grouping grouping = start_grouping(part, false);
    ColumnStack *const *lowest = part->world->liquid->lowest;
    for (int x = span.from; x < span.to; x++)
        for (const ColumnStack *stack = lowest[x]; stack; stack = stack->next)
            if (!add_stack(&grouping, stack) ||
                (grouping.passed && !LIST_ADD(part->crossing, (StackEntry){stack})))
                return false;
    part->columns = grouping.columns;
    return true;
}

INLINE_CALLS bool pools_group_crossing(NetworkPart *seams) {
    Grouping grouping = start_grouping(seams, true);
    EACH_PART(seams->world->liquid, part) {
        for (int i = 0; i < part->crossing.count; i++)
            if (!add_stack(&grouping, part->crossing.items[i].stack)) return false;
    }
    return true;
}

// The last column before a gap in x, if any. Outlets come before their own columns.
static Column *find_shore(const Pool *pool) {
    Column *last = NULL;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->outlet) continue;
        if (last && column->x > last->x + 1) return last;
        last = column;
    }
    return NULL;
}

void pool_unwrap(Pool *pool) {
    Column *left = pool->ends[SIDE_LEFT], *right = pool->ends[SIDE_RIGHT];
    Column *shore = right->x + 1 == pool->world->width ? find_shore(pool) : NULL;
    if (!shore) return;
    right->along[SIDE_RIGHT] = left;
    left->along[SIDE_LEFT] = right;
    pool->ends[SIDE_LEFT] = shore->along[SIDE_RIGHT];
    pool->ends[SIDE_RIGHT] = shore;
    pool->ends[SIDE_LEFT]->along[SIDE_LEFT] = shore->along[SIDE_RIGHT] = NULL;
}
