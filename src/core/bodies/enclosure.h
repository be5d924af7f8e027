// The outline of a closed body. Its holds are laid out first, with room for all that is in them,
// and its own cells then wall them in. A body for which that cannot be done keeps its last outline,
// so no move can spill a load.
#pragma once

#include "core/bodies/moving.h"

// Takes each member's `to` from outline_find_targets, and changes it to a free cell that the member
// can reach. Replaces the body's hold cells, and brings `drawn` up to date. False if the body must
// stay as it is.
bool enclosure_fit(World *world, Body *body, MovingCell *moving);
