// Explosions.
#pragma once

#include "core/world.h"

// Sets off the explosive in a cell, later in this tick. Until then the cell stays as it is.
void blast_detonate(World *world, int x, int y);
