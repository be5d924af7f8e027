// The solver's part for the ties of rope.
#pragma once

#include "core/bodies/island.h"

// Cells of rope are this far apart when they touch: less than a cell, so that they can bend freely.
enum { ROPE_THICKNESS = ONE * 7 / 8 };

// Makes an island's ties ready for substeps from their present poses.
void ropes_prepare(World *world, const Island *island);
void ropes_solve(const Bodies *bodies);
