// Distances in a world whose sides may wrap.
#pragma once

#include "core/bodies/vec.h"
#include "core/world.h"

// The shortest way, which in a wrapped world may cross the edge.
static inline Vec way_between(const World *world, Vec from, Vec to) {
    Vec way = vec_sub(to, from);
    const Fixed width = to_fixed(world->width);
    if (world->edges == EDGES_WRAP && llabs(way.x) > width / 2) way.x -= sign_of(way.x) * width;
    return way;
}

// The same, but short enough to be squared. Only a damaged save has things so far apart that act on
// each other.
static inline Vec vec_between(const World *world, Vec from, Vec to) {
    enum { LONGEST = 1024 * ONE };
    return vec_clamp_abs(way_between(world, from, to), LONGEST);
}

// The same cell as `at`, counted from the side of the edge that `near` is on.
static inline Point cell_near(const World *world, Point at, Vec near) {
    if (world->edges != EDGES_WRAP) return at;
    return cell_of(vec_add(near, way_between(world, near, cell_centre(at))));
}

// How many cells to the right a place must go, to be inside a wrapped world.
static inline int wrap_shift(const World *world, Vec at) {
    const int x = fixed_floor(at.x);
    return wrap_x(world, x) - x;
}
