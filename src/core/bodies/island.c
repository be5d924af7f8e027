#include "core/bodies/island.h"

#include "core/bodies/hinge.h"
#include "core/bodies/tie.h"

#include <string.h>

typedef enum { PART_BODIES, PART_PAIRS, PART_TIES, PART_PINS } IslandPart;

// The index of one of the items that are sorted.
static int item_of(const Bodies *bodies, IslandPart part, int i) {
    if (part == PART_BODIES) return bodies->awake.items[i];
    return part == PART_TIES ? bodies->free_ties.items[i] : i;
}

// The body that tells which island an item is in.
static const Body *body_for(const World *world, IslandPart part, int item) {
    const Bodies *bodies = world->bodies;
    if (part == PART_BODIES) return body_of(world, item);
    if (part == PART_PAIRS) return body_of(world, bodies->neighbours.items[item].a);
    if (part == PART_PINS) return body_of(world, bodies->pins.items[item].body);
    const Tie *tie = &bodies->ties.items[item];
    const bool by_other = body_of(world, tie->rope)->sleep.asleep && tie->other != GROUND;
    return body_of(world, by_other ? tie->other : tie->rope);
}

// A counting sort, which keeps the order within each island.
static bool sort_part(World *world, IslandPart part, int count, int islands) {
    IslandOrder *order = &world->bodies->orders[part];
    if (!RESERVE(world, order->indices, count + 1) || !RESERVE(world, order->starts, islands + 2))
        return false;
    int *starts = order->starts.items;
    memset(starts, 0, (size_t)(islands + 2) * sizeof *starts);
    for (int i = 0; i < count; i++) {
        const Body *body = body_for(world, part, item_of(world->bodies, part, i));
        if (!body->sleep.asleep) starts[body->nearby.island_number + 2]++;
    }
    for (int island = 0; island < islands; island++) starts[island + 2] += starts[island + 1];
    for (int i = 0; i < count; i++) {
        const Body *body = body_for(world, part, item_of(world->bodies, part, i));
        if (!body->sleep.asleep)
            order->indices.items[starts[body->nearby.island_number + 1]++] =
                item_of(world->bodies, part, i);
    }
    return true;
}

int islands_sort(World *world) {
    const Bodies *bodies = world->bodies;
    int islands = 0;
    EACH_AWAKE(world, body) {
        if (body_of(world, body->nearby.island) == body) body->nearby.island_number = islands++;
    }
    EACH_AWAKE(world, body) {
        body->nearby.island_number = body_of(world, body->nearby.island)->nearby.island_number;
    }
    const bool sorted = sort_part(world, PART_BODIES, bodies->awake.count, islands) &&
                        sort_part(world, PART_PAIRS, bodies->neighbours.count, islands) &&
                        sort_part(world, PART_TIES, bodies->free_ties.count, islands) &&
                        sort_part(world, PART_PINS, bodies->pins.count, islands);
    return sorted ? islands : 0;
}

static IndexRange range_of(const IslandOrder *order, int number) {
    const int *indices = order->indices.items, *starts = order->starts.items;
    return (IndexRange){indices + starts[number], indices + starts[number + 1]};
}

Island island_get(const Bodies *bodies, int number) {
    const IslandOrder *orders = bodies->orders;
    return (Island){range_of(&orders[PART_BODIES], number), range_of(&orders[PART_PAIRS], number),
                    range_of(&orders[PART_TIES], number), range_of(&orders[PART_PINS], number)};
}
