// Where a material lies in a world.
#pragma once

#include "core/scree.h"

// The smallest box round its cells; all zero if there are none.
Rect bounds_of(const World *world, const char *material);
int cells_within(const World *world, const char *material, Rect area);
