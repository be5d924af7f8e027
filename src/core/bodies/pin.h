// The solver's part for hinges and motors.
#pragma once

#include "core/bodies/island.h"

// Makes an island's pins ready for substeps from their present poses.
void pins_prepare(World *world, const Island *island);
void pins_solve(const Bodies *bodies);
