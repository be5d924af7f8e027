// Which cells of the grid a body should cover. There must be just as many as it has.
#pragma once

#include "core/bodies/moving.h"

// Sets each member's `to`.
void outline_find_targets(World *world, const Body *body, MovingCell *moving);
// Whether it has moved too little since it was drawn to be drawn again.
bool outline_is_steady(const World *world, const Body *body);

// How a shape is laid on the grid in one pose.
typedef struct {
    const BodyShape *shape;
    Vec at, rotation;
} ShapeMap;

ShapeMap outline_map(const Body *body, Pose pose);

// The chamber that covers the middle of a cell, or 0.
static inline int outline_chamber_at(const ShapeMap *map, Point at) {
    const BodyShape *shape = map->shape;
    const Vec arm = vec_unrotate(vec_sub(cell_centre(at), map->at), map->rotation);
    return shape_chamber_at(shape, cell_of(vec_add(arm, shape->centre)));
}
