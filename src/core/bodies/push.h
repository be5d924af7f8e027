// How other systems move blocks, ropes and balls.
#pragma once

#include "core/scree.h"

typedef struct BodyPush {
    Point cell;
    int vx, vy;
} BodyPush;

// Draws a cell of a body toward a velocity, in the units of Cell. Other cells ignore it.
void bodies_push(World *world, int x, int y, int vx, int vy);
// Pushes wait for the next tick, when a blast has broken what it will and each piece gets its own.
void bodies_apply_pushes(World *world);
