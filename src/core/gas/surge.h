// Gas that forms under liquid in a narrow shaft cannot slip past it all. Now and then it drives the
// liquid out, as in a geyser or a bumping test tube.
#pragma once

#include "core/gas/pocket.h"

// Takes a release that has no sealed pocket over it.
// Returns whether it threw any.
bool surge_from(World *world, GasRelease release);
