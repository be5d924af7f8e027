// The solver's part for hinges and motors.
#pragma once

#include "core/bodies/island.h"

// Makes an island's pins ready for substeps from their present poses.
void pins_prepare(World *world, const Island *island);
void pins_solve(const Bodies *bodies);
// After the contacts, which could otherwise push a body off a hinge that stays in place.
void pins_solve_pivots(const Bodies *bodies);
