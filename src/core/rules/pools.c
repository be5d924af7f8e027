#include "core/rules/pools.h"

static int32_t *search_at(const Pools *pools, int x, int y) {
    return &pools->search_at[y * pools->world->width + x];
}

static void join_queues(Pools *pools, PoolQueue *queue, PoolQueue more) {
    if (!more.first) return;
    if (queue->first)
        pools->nodes.items[queue->last].next = more.first;
    else
        queue->first = more.first;
    queue->last = more.last;
}

static inline bool enqueue(Pools *pools, PoolQueue *queue, int x, int y) {
    const int32_t node = pools->nodes.count;
    if (!LIST_ADD(pools->nodes, (PoolNode){(int16_t)x, (int16_t)y, 0})) {
        pools->world->out_of_memory = true;
        return false;
    }
    join_queues(pools, queue, (PoolQueue){node, node});
    return true;
}

static int root_of(Pools *pools, int number) {
    PoolSearch *searches = pools->searches.items;
    while (searches[number].merged_into != number)
        number = searches[number].merged_into = searches[searches[number].merged_into].merged_into;
    return number;
}

static void merge(Pools *pools, PoolSearch *search, int number) {
    PoolSearch *other = &pools->searches.items[root_of(pools, number)];
    if (other == search || other->kind != search->kind) return;
    other->merged_into = search->merged_into;
    if (other->top > search->top) search->top = other->top, search->top_cell = other->top_cell;
    join_queues(pools, &search->liquid, other->liquid);
    join_queues(pools, &search->openings, other->openings);
}

static inline void visit(Pools *pools, PoolSearch *search, int x, int y) {
    const World *world = pools->world;
    x = wrap_x(world, x);
    const uint8_t *cell = plane_row(world, PLANE_KIND, y) + x;
    if (*cell != search->kind) {
        if (cell_is_open(world, cell) && is_inside(world, x, y))
            enqueue(pools, &search->openings, x, y);
        return;
    }
    int32_t *found_by = search_at(pools, x, y);
    if (*found_by) {
        if (*found_by != search->merged_into + 1) merge(pools, search, *found_by - 1);
    } else if (enqueue(pools, &search->liquid, x, y)) {
        *found_by = search->merged_into + 1;
        const int level = y * AMOUNT_FULL + cell_amount(world, cell);
        if (level > search->top) search->top = level, search->top_cell = (Point){x, y};
    }
}

// Looks around the next cell. False if the whole pool has been seen.
static bool advance(Pools *pools, PoolSearch *search) {
    if (!search->liquid.first) return false;
    const PoolNode node = pools->nodes.items[search->liquid.first];
    search->liquid.first = node.next;
    const int side = (pools->world->tick ^ (uint64_t)node.y) & 1 ? 1 : -1;
    visit(pools, search, node.x, node.y - 1);
    visit(pools, search, node.x + side, node.y);
    visit(pools, search, node.x - side, node.y);
    visit(pools, search, node.x, node.y + 1);
    return true;
}

// The search that found a cell, or a new one that starts there. NULL if memory ran out.
static PoolSearch *search_from(Pools *pools, Point liquid) {
    World *world = pools->world;
    ASSERT(is_inside(world, liquid.x, liquid.y));
    if (!pools->search_at)
        pools->search_at = calloc((size_t)world->width * world->height, sizeof *pools->search_at);
    if (!pools->search_at || (!pools->nodes.count && !LIST_ADD(pools->nodes, (PoolNode){0})))
        return world->out_of_memory = true, NULL;

    const Kind kind = kind_at(world, liquid.x, liquid.y);
    int32_t *found_by = search_at(pools, liquid.x, liquid.y);
    if (*found_by) {
        PoolSearch *search = &pools->searches.items[root_of(pools, *found_by - 1)];
        if (search->kind == kind) return search;
        *found_by = 0; // another liquid has been pumped here since
    }
    const int number = pools->searches.count;
    if (!LIST_ADD(pools->searches, (PoolSearch){.merged_into = number, .kind = kind}))
        return world->out_of_memory = true, NULL;
    PoolSearch *search = &pools->searches.items[number];
    visit(pools, search, liquid.x, liquid.y);
    return search;
}

static bool has_found(Pools *pools, const PoolSearch *search, Point cell) {
    const int32_t found_by = *search_at(pools, cell.x, cell.y);
    return found_by && root_of(pools, found_by - 1) == search->merged_into;
}

bool pool_find_opening(Pools *pools, Point liquid, const Point *inlet, Point *opening) {
    PoolSearch *search = search_from(pools, liquid);
    if (!search) return false;
    do {
        if (inlet && has_found(pools, search, *inlet)) return false;
        while (search->openings.first) {
            const PoolNode node = pools->nodes.items[search->openings.first];
            *opening = (Point){node.x, node.y};
            if (cell_is_open(pools->world, cell_at(pools->world, node.x, node.y))) return true;
            search->openings.first = node.next; // it has been filled
        }
    } while (advance(pools, search));
    return false;
}

bool pool_find_above(Pools *pools, Point liquid, int level, Point *cell) {
    PoolSearch *search = search_from(pools, liquid);
    if (!search) return false;
    while (search->top <= level)
        if (!advance(pools, search)) return false;
    *cell = search->top_cell;
    return true;
}

void pools_clear(Pools *pools) {
    for (int i = 1; i < pools->nodes.count; i++)
        *search_at(pools, pools->nodes.items[i].x, pools->nodes.items[i].y) = 0;
    pools->nodes.count = pools->searches.count = 0;
}

void pools_free(Pools *pools) {
    free(pools->search_at);
    free(pools->nodes.items);
    free(pools->searches.items);
    for (int i = 0; i < MAX_STRIPS; i++) free(pools->fed[i].items);
}
