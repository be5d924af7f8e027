// Liquid passes on the pressure of the gas that touches it.
#pragma once

#include "core/gas/pocket.h"

// Moves from liquid, or a bubble or grain in it, to the nearest cell of the next row that a bubble
// could rise to. False anywhere else, and under a roof with no way round within `reach`.
bool liquid_step_up(const World *world, Point *at, int reach);

// Adds to gas->reached the liquid that a sealed pocket touches, if no other has reached it. Sets
// the bits `pressed` of all that has no way out to the open air.
void liquid_find_pressed(World *world, Pocket *pocket);
// Clears those bits, for the next tick.
void liquid_forget_pressed(Gas *gas);
