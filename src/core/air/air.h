// The air: pressure and wind on a grid coarser than the cells.
#pragma once

#include "core/world.h"

// Adds pressure and upward speed at a cell inside the world, in 128ths of a cell a tick. A rule
// that calls it must keep its cell awake, or sleep would show.
void air_stir(World *world, int x, int y, int pressure, int lift);
// Gives one cell a share of a wind, by its drag, as the air does. Speeds are in a cell's units.
void air_drag(World *world, int x, int y, int vx, int vy);
