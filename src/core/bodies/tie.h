// What holds a rope together, and to the things that it touched when it was drawn.
#pragma once

#include "core/bodies/body.h"

enum { MAX_TIE_LENGTH = MAX_BALL_SIDE * ONE };

// Holds a cell of rope to a member of another body, or to a cell of the ground.
typedef struct Tie {
    int rope, other, member;
    Point anchor;
    Fixed length;
    int wear; // ticks spent past its strength
} Tie;

// Ties a cell that has just joined a body to those around it, but for the ones still `pending`.
void ties_make(World *world, Point cell,
               bool (*pending)(const World *world, Point neighbour, Point cell));
// Hands the ties of a broken body to the new owners of its members.
void ties_transfer(World *world, int index, const Member *members);
// Drops the ties that have lost their anchor, and snaps one that has been overloaded for too long.
void ties_check_strain(World *world);
// From the other body's centre of mass to where the rope holds it.
Vec tie_arm(const World *world, const Tie *tie);
// From the rope to where it holds.
Vec tie_span(const World *world, const Tie *tie);
