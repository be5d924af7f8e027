// Disjoint sets of bodies (union-find), from which islands and groups are found. There is one
// forest at a time. The root of a set is its first body.
#pragma once

#include "core/bodies/set.h"

// Each body is a set by itself. False if memory ran out.
static inline bool forest_reset(World *world) {
    Bodies *bodies = world->bodies;
    if (!RESERVE(world, bodies->parents, bodies->all.count)) return false;
    for (int index = 0; index < bodies->all.count; index++)
        bodies->parents.items[index] = (uint16_t)index;
    return true;
}

static inline int forest_root(const Bodies *bodies, int index) {
    uint16_t *parents = bodies->parents.items;
    while (parents[index] != index) index = parents[index] = parents[parents[index]];
    return index;
}

static inline void forest_join(const Bodies *bodies, int a, int b) {
    a = forest_root(bodies, a), b = forest_root(bodies, b);
    bodies->parents.items[max_int(a, b)] = (uint16_t)min_int(a, b);
}
