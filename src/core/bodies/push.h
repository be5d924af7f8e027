// How other systems move bodies, and ask about them.
#pragma once

#include "core/scree.h"

typedef struct BodyPush {
    Point cell;
    int vx, vy;
} BodyPush;

// Draws a cell of a body toward a velocity, in the units of Cell. Other cells ignore it, unless
// they fall in this tick.
void bodies_push(World *world, int x, int y, int vx, int vy);
// Presses on a cell of a body for one tick, along (dx, dy), which is a step of one cell. A `force`
// of 1000 is the weight of a cell of water. A sleeping body wakes when the sum on it changes.
void bodies_press(World *world, int x, int y, int dx, int dy, int force);

// For this tick a body slides in a bore: with no friction, and no twist from what has pressed on
// it.
void bodies_guide(World *world, int owner);

// A number for the body that has the cell, or 0 if none has.
int bodies_owner(const World *world, int x, int y);
// In 256ths of a cell a tick. False if no body has the cell.
bool bodies_velocity_at(const World *world, int x, int y, Point *velocity);
// In cells of water; 0 if no body has the cell.
int bodies_mass_at(const World *world, int x, int y);

// Pushes wait for the next tick, when a blast has broken what it will and each piece gets its own.
void bodies_apply_pushes(World *world);
void bodies_clear_pressure(World *world);
