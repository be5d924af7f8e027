// Bodies and joints that lie across a wrapped edge. Wherever its two sides do not meet, their ends
// are a world apart.
#pragma once

#include "core/bodies/hinge.h"
#include "core/bodies/tie.h"

bool tie_crosses_edge(const World *world, const Tie *tie);
bool pin_crosses_edge(const World *world, const Pin *pin);
// Parts them all at the edge, once that has ceased to wrap.
void bodies_unwrapped(World *world);
