// What a pocket's cells say of it.
#pragma once

#include "core/gas/pocket.h"

// Finds its volume, vents, liquid surface and temperature.
void pocket_measure(const World *world, Pocket *pocket);
// Wakes the liquid that it presses on, and the rules of its cells if its air is stale.
void pocket_wake(World *world, const Pocket *pocket);
