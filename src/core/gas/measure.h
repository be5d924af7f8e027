// What a pocket's cells say of it.
#pragma once

#include "core/gas/pocket.h"

// Finds its rim, vents and liquid surface, and measures its contents.
void pocket_measure(World *world, Pocket *pocket);
// Finds its volume and temperature.
void pocket_measure_contents(World *world, Pocket *pocket);
// Brings the words and measures of an idle pocket up to date. It may be NULL.
void pocket_refresh(World *world, Pocket *pocket);
// Clears the bits of its cells, and leaves its words up to date.
void pocket_unlabel(World *world, Pocket *pocket);
// Wakes the liquid that it presses on, and the rules of its cells if its air is stale.
void pocket_wake(World *world, const Pocket *pocket);
