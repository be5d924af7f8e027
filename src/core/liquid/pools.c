// Sorts the columns and faces into pools. Pools, and the columns of each, go by position, so that
// the result does not depend on what else is awake.
#include "core/liquid/network.h"

typedef struct {
    World *world;
    Liquid *liquid;
    Pool **last_pool;
    Flank lead;
} Grouping;

static Pool *add_pool(Grouping *grouping, Kind kind) {
    World *world = grouping->world;
    Pool *pool = arena_take(&world->liquid->arena, sizeof *pool);
    if (!pool) return NULL;
    *pool = (Pool){.world = world,
                   .last_face = &pool->faces,
                   .friction = world->materials.of[kind].friction,
                   .lead = grouping->lead};
    *grouping->last_pool = pool;
    grouping->last_pool = &pool->next;
    return pool;
}

static inline bool add_face(Liquid *liquid, Pool *pool, FlowFace *face) {
    face->next_in_pool = NULL;
    *pool->last_face = face;
    pool->last_face = &face->next_in_pool;
    pool->has_mouth |= face->down;
    return LIST_ADD(liquid->faces, (FaceEntry){face});
}

static inline bool add_column(Grouping *grouping, Column *column) {
    Column *root = pool_root(column);
    if (!root->pool && !(root->pool = add_pool(grouping, root->kind))) return false;
    Pool *pool = column->pool = root->pool;
    Column *last = column->along[SIDE_LEFT] = pool->ends[SIDE_RIGHT];
    column->along[SIDE_RIGHT] = NULL;
    *(last ? &last->along[SIDE_RIGHT] : &pool->ends[SIDE_LEFT]) = column;
    pool->ends[SIDE_RIGHT] = column;
    pool->count++;
    bool fits = true;
    EACH_FACE(column, SIDE_RIGHT, face) fits &= add_face(grouping->liquid, pool, face);
    return fits;
}

bool pools_group(World *world) {
    Liquid *liquid = world->liquid;
    Grouping grouping = {world, liquid, &liquid->pools,
                         world_random(world, 0, 0, SALT_DIRECTION) & 1};
    liquid->pools = NULL;
    liquid->faces.count = 0;
    for (int x = 0; x < world->width; x++)
        for (const ColumnStack *stack = liquid->lowest[x]; stack; stack = stack->next) {
            for (Column *column = stack->layer; column; column = column->above) {
                for (Column *outlet = column->outlets; outlet; outlet = outlet->above)
                    if (!add_column(&grouping, outlet)) return false;
                if (!add_column(&grouping, column)) return false;
            }
            if (stack->mouth && !add_face(liquid, stack->mouth->ends[0]->pool, stack->mouth))
                return false;
        }
    return true;
}
