// How other systems move blocks, ropes and balls.
#pragma once

#include "core/scree.h"

// Draws a cell of a body toward a velocity, in the units of Cell. Other cells ignore it.
void bodies_push(World *world, int x, int y, int vx, int vy);
