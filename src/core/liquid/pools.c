// Sorts the columns and faces into pools. Pools, and the columns of each, go by position, so that
// the result does not depend on what else is awake.
#include "core/liquid/network.h"

static int root_of(Column *columns, int index) {
    while (columns[index].pool != index)
        index = columns[index].pool = columns[columns[index].pool].pool;
    return index;
}

static void list_in_order(World *world) {
    Liquid *liquid = world->liquid;
    Column *columns = liquid->columns.items, **next = liquid->in_order.items;
    for (int x = 0; x < world->width; x++)
        for (int at = liquid->lowest[x]; at != NO_INDEX; at = liquid->stacks.items[at].next)
            for (int i = liquid->stacks.items[at].layer; i != NO_INDEX; i = columns[i].above) {
                for (int out = columns[i].outlets; out != NO_INDEX; out = columns[out].above)
                    *next++ = &columns[out];
                *next++ = &columns[i];
            }
    liquid->in_order.count = (int)(next - liquid->in_order.items);
}

// Until the pools are filled, the rank of a root is the number of its pool.
static bool count_pools(World *world) {
    Liquid *liquid = world->liquid;
    Column *columns = liquid->columns.items;
    const bool forward = world_random(world, 0, 0, SALT_DIRECTION) & 1;
    for (int i = 0; i < liquid->in_order.count; i++) liquid->in_order.items[i]->rank = NO_INDEX;
    for (int i = 0; i < liquid->in_order.count; i++) {
        Column *column = liquid->in_order.items[i];
        Column *root = &columns[column->pool = root_of(columns, column->pool)];
        if (root->rank == NO_INDEX) {
            const Pool pool = {.world = world,
                               .all = columns,
                               .all_faces = liquid->faces.items,
                               .friction = world->materials.of[root->kind].friction,
                               .forward = forward};
            root->rank = liquid->pools.count;
            if (!LIST_ADD(liquid->pools, pool)) return false;
        }
        liquid->pools.items[root->rank].count++;
    }
    return true;
}

static Pool *pool_of(const Liquid *liquid, const Column *column) {
    return &liquid->pools.items[liquid->columns.items[column->pool].rank];
}

static void fill_pools(Liquid *liquid) {
    FlowFace *faces = liquid->faces.items;
    for (int i = 0; i < liquid->faces.count; i++)
        pool_of(liquid, &liquid->columns.items[faces[i].ends[0]])->face_count++;
    for (int i = 0, first = 0, first_face = 0; i < liquid->pools.count; i++) {
        Pool *pool = &liquid->pools.items[i];
        pool->columns = liquid->by_pool.items + first;
        pool->faces = liquid->faces_by_pool.items + first_face;
        first += pool->count;
        first_face += pool->face_count;
        pool->count = pool->face_count = 0;
    }
    for (int i = 0; i < liquid->faces.count; i++) {
        Pool *pool = pool_of(liquid, &liquid->columns.items[faces[i].ends[0]]);
        pool->faces[pool->face_count++] = &faces[i];
    }
    for (int i = 0; i < liquid->in_order.count; i++) {
        Pool *pool = pool_of(liquid, liquid->in_order.items[i]);
        pool->columns[pool->count++] = liquid->in_order.items[i];
    }
}

bool pools_group(World *world) {
    Liquid *liquid = world->liquid;
    Column *columns = liquid->columns.items;
    const int count = liquid->columns.count + 1;
    liquid->pools.count = 0;
    if (!LIST_RESERVE(liquid->in_order, count) || !LIST_RESERVE(liquid->by_pool, count) ||
        !LIST_RESERVE(liquid->nodes, count) ||
        !LIST_RESERVE(liquid->faces_by_pool, liquid->faces.count + 1))
        return false;
    for (int i = 0; i < liquid->faces.count; i++) {
        const int left = root_of(columns, liquid->faces.items[i].ends[0]);
        const int right = root_of(columns, liquid->faces.items[i].ends[1]);
        columns[max_int(left, right)].pool = min_int(left, right);
    }
    list_in_order(world);
    if (!count_pools(world)) return false;
    fill_pools(liquid);
    return true;
}
