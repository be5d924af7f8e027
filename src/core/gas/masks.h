// Keeps the bit masks of a world's cells, and of its open air, up to date.
#pragma once

#include "core/gas/pocket.h"

// Reads the cells that were marked in this tick, or since the last. Lists in gas->reshaped where a
// pocket's outline may have changed, and in gas->refilled where only what fills it or warms it may
// have.
void masks_update(World *world);
// Keeps the bits `warm` true in and round a pocket, or stops doing so.
void masks_follow_heat(World *world, Pocket *pocket, bool follows);
