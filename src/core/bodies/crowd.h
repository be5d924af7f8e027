// The solver has a budget of work for each tick (work.h). The bodies that it has no time for are
// the crowd: they only fall straight down and stack (drop.h), and are ground to the rest. Those
// that land hard, lie on top, are joined or are disturbed wait for a turn in the solver.
#pragma once

#include "core/scree.h"

// Moves the crowd, and gives turns to as many as there is time for.
void crowd_step(World *world);
// In place of the solver, when far too many have woken.
void crowd_take_all(World *world);
// After the solver: if it did too much, sends some of its bodies to the crowd.
void crowd_take_excess(World *world);
