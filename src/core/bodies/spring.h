// The solver's part for springs. Each tie of a spring keeps the way that it points as well as its
// length, so a spring does not buckle under a weight.
#pragma once

#include "core/bodies/island.h"

// Makes an island's springs ready for substeps from their present poses.
void springs_prepare(World *world, const Island *island);
void springs_solve(const Bodies *bodies);
