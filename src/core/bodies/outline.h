// Which cells of the grid a body should cover. There must be just as many as it has.
#pragma once

#include "core/bodies/moving.h"

// Sets each member's `to`. A closed body leaves room inside for `cargo` cells, if it can.
void outline_find_targets(World *world, const Body *body, int cargo, MovingCell *moving);
