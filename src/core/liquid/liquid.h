// What other systems may ask of liquid. To push it, give its cells sideways speed: in the next tick
// that becomes momentum of the pool, and the cells' own speed is zero again.
#pragma once

#include "core/world.h"

// How fast a pool flows rightward at a cell, in 65536ths of a cell a tick.
int liquid_current(const World *world, int x, int y);
// How many of its faces have a speed.
int liquid_count_currents(const World *world);
