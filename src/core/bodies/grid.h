// The cells of the world as bodies see them. Any place may be asked about, however far outside.
#pragma once

#include "core/bodies/bodies.h"

static inline Point place_of(const Member *member) {
    return (Point){member->x, member->y};
}

static inline Rect rect_including(Rect box, Point cell) {
    const int left = min_int(box.x, cell.x), bottom = min_int(box.y, cell.y);
    return (Rect){left, bottom, max_int(box.x + box.width, cell.x + 1) - left,
                  max_int(box.y + box.height, cell.y + 1) - bottom};
}

static inline bool in_world(const World *world, Point at) {
    return is_inside(world, wrap_x(world, at.x), at.y);
}

// The place must be in the world.
static inline uint16_t *owner_slot(const World *world, Point at) {
    return &world->bodies->owners[at.y * world->width + wrap_x(world, at.x)];
}

static inline int owner_at(const World *world, Point at) {
    return in_world(world, at) ? *owner_slot(world, at) : GROUND;
}

static inline int phase_at(const World *world, Point at) {
    if (in_world(world, at)) return world->traits[kind_at(world, at.x, at.y)] & TRAIT_PHASE;
    return world->edges == EDGES_OPEN && at.y < world->height ? TRAIT_AIR : TRAIT_SOLID;
}

static inline bool is_wall(const World *world, Point at) {
    return phase_at(world, at) == TRAIT_SOLID && owner_at(world, at) == GROUND;
}

static inline Cell get_at(const World *world, Point at) {
    return world_get(world, wrap_x(world, at.x), at.y);
}

static inline void set_at(World *world, Point at, Cell cell) {
    world_set(world, wrap_x(world, at.x), at.y, cell);
}

// What a cell in the world is made of. A passing solid state, such as an ember, counts as what it
// was, so a body holds together while it burns.
static inline const Material *matter_at(const World *world, Point at) {
    const uint8_t *cell = cell_at(world, at.x, at.y);
    const Material *material = &world->materials.of[*cell];
    if (material->structure || !material->hidden || material->phase != PHASE_SOLID) return material;
    return &world->materials.of[cell_byte(world, cell, PLANE_HOLDS)];
}

static inline bool member_is_whole(const World *world, const Body *body, const Member *member) {
    return is_inside(world, member->x, member->y) &&
           matter_at(world, place_of(member))->structure == body->structure;
}

// The shortest way, which in a wrapped world may cross the edge.
static inline Vec way_between(const World *world, Vec from, Vec to) {
    Vec way = minus(to, from);
    const Fixed width = fixed_of(world->width);
    if (world->edges == EDGES_WRAP && llabs(way.x) > width / 2) way.x -= sign_of(way.x) * width;
    return way;
}

// The same cell as `at`, counted from the side of the edge that `near` is on.
static inline Point cell_near(const World *world, Point at, Vec near) {
    return cell_of(plus(near, way_between(world, near, middle_of(at))));
}
