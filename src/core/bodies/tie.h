// What holds a rope together, and to the things that it touched when it was drawn.
#pragma once

#include "core/bodies/body.h"

enum { MAX_TIE_LENGTH = MAX_BALL_SIDE * ONE };

// Holds a cell of rope to a member of another body, or to a cell of the ground.
typedef struct Tie {
    int rope, other, member;
    Point anchor;
    Fixed length;
    Vec rest; // of a spring: the span that it keeps
    int wear; // grows by two for each tick past its strength, and heals by one
} Tie;

static inline bool tie_is_spring(const Tie *tie) {
    return tie->rest.x || tie->rest.y;
}

typedef bool IsNewCell(const World *world, Point cell);
// It may mend the tie.
typedef bool TieHolds(const World *world, Tie *tie);

// Ties a cell that has just joined a body to those around it. Call it for each new cell in order.
void ties_make(World *world, Point cell, IsNewCell *is_new);
// Drops each tie that does not hold, and wakes its ends.
void ties_keep(World *world, TieHolds *holds);
// Hands the ties of Bodies.broken to the new owners of their members.
void ties_transfer(World *world);
// Hands the ties of fixed cells that have just fallen to their bodies.
void ties_follow_anchors(World *world);
// Drops the ties of active rope whose anchors have gone.
void ties_drop_unanchored(World *world);
// Snaps a tie that has been overloaded for too long.
void ties_check_strain(World *world);
// From the other body's centre of mass to where the rope holds it.
Vec tie_arm(const World *world, const Tie *tie);
// From the rope to where it holds.
Vec tie_span(const World *world, const Tie *tie);
