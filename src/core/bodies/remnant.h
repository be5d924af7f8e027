// The main piece of a tilted block keeps that block's own grid. Were it taken afresh from its cells
// as they lie, each loss of a cell would fray its outline further.
#pragma once

#include "core/bodies/body.h"

// For a new piece of `old`. Any other piece than the main one is left as it is.
void remnant_keep_shape(World *world, Body *piece, const Body *old);
