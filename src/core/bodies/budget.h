// How much work (work.h) the solver may do in a tick. It has what the rest of the tick leaves.
#pragma once

#include "core/scree.h"

// Sets Bodies.budget, once this tick's bodies have been made.
void budget_set(World *world);
// The part of the work of the awake bodies that does not count against it.
int64_t budget_excused(const World *world);
// What they have cost in this tick so far, and what their joints will.
int64_t budget_spent(const World *world);
