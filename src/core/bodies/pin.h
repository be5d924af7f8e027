// The solver's part for hinges and motors.
#pragma once

#include "core/bodies/set.h"

// Makes the pins of the awake bodies ready for substeps from their present poses.
void pins_prepare(World *world);
void pins_solve(const Bodies *bodies);
