// How the bodies of the crowd move: straight down, with their cells as they lie.
#pragma once

#include "core/bodies/set.h"

// Moves every group of the crowd that nothing holds up, and leaves its speed in Bodies.groups.
// Bodies that only hold each other fall together.
// Returns whether any has lost cells over the edge of the world.
bool drop_crowd(World *world);

// How one group of the crowd hinders another above it.
typedef struct DropLimit {
    uint16_t upper, lower; // their leaders
    int lead;              // the most by which the upper may be the faster
} DropLimit;
