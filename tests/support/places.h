// Where a material lies in a world.
#pragma once

#include "core/scree.h"

// The smallest box round its cells; all zero if there are none.
Rect bounds_of(const World *world, const char *material);
// How many groups its cells make, joined by their sides or corners.
int pieces_of(const World *world, const char *material);
