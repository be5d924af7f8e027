// Most changes to a pocket's outline are to its floor, as liquid comes and goes. Those can neither
// divide it, nor join it to another, nor change its roof or its vents. So a pocket of ordinary air
// that is not sealed just takes them in, and is measured only when it is next needed.
#pragma once

#include "core/gas/pocket.h"

// The cells of a change that lie on the floor of a pocket, with nothing to either side but matter
// and more of that floor.
uint64_t floor_cells(const World *world, CellBits change);
// Adds such a cell to the pocket over it, or takes it away, as it now is.
void floor_follow(Gas *gas, Pocket *pocket, int x, int y);
