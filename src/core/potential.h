// The potential energy of a whole world, which tells real progress from motion that nothing drives.
#pragma once

#include "core/scree.h"

// A cell weighs its amount times its density, less that of air.
typedef struct {
    int64_t weight;
    int64_t energy; // weight times height, in units of POTENTIAL_UNIT
} Potential;

enum { POTENTIAL_UNIT = 8 }; // keeps the largest world in range

// By law 5, liquid is calm after so many ticks for each cell of its width.
enum { SLOSH_TICKS = 9 };

Potential potential_measure(const World *world);
