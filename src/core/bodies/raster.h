// Moves each body's cells to match its pose. All are picked up and then all put down, so none is
// ever lost; and each goes step by step from where it was, so none crosses a wall, whatever the
// pose has done.
#pragma once

#include "core/scree.h"

void bodies_rasterize(World *world);
