// The air: pressure and wind on a grid coarser than the cells.
#pragma once

#include "core/world.h"

enum { BREEZE = 5 }; // in a cell's units: a slower wind carries nothing

// These take a cell inside the world. A rule that calls them must keep its cell awake, or sleep
// would show.

void air_press(World *world, int x, int y, int pressure);
// Each of some of the 64 cells from x on, which is a multiple of that, adds to an updraught when
// the air next moves. `lift` is in 128ths of a cell a tick. It never grows to a gale.
void air_lift(World *world, int x, int y, uint64_t cells, int lift);
// Gives one cell a share of a wind, by its drag, as the air does. Speeds are in a cell's units.
void air_drag(World *world, int x, int y, int vx, int vy);
// Blows out of a hole, from a cell on along `way`, which is a step to one side.
void air_jet(World *world, int x, int y, Point way, int speed);
// Blows into a cell in the same way. If that is the mouth of a pipe too narrow for the air's
// squares, the wind goes through it when the air next moves. A task may call this.
void air_blow_duct(World *world, int x, int y, Point way, int speed);
