// Finds what is near each moving body. Neighbours make an island, which wakes and sleeps as one.
#pragma once

#include "core/scree.h"

// Lists the bodies that are awake, and the pairs that may touch in this tick.
// False if it gave up, as that alone would take all of the budget.
bool bodies_find_neighbours(World *world);
