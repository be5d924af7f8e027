// Liquid passes on the pressure of the gas that touches it.
#pragma once

#include "core/gas/pocket.h"

// Moves from liquid, or a bubble or grain in it, to the nearest cell of the next row that a bubble
// could rise to. False anywhere else, and under a roof with no way round within `reach`.
bool liquid_step_up(const World *world, Point *at, int reach);

// Lists in gas->flood the liquid that a sealed pocket presses on, and sets its bits `pressed`. It
// lists none that has a way out to the open air, or that another pocket has listed.
void liquid_find_pressed(World *world, Pocket *pocket);
// Clears those bits, for the next tick.
void liquid_forget_pressed(Gas *gas);
