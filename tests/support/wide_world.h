// Random worlds that are wide enough to be swept in strips.
#pragma once

#include "support/picture.h"

enum { WIDE = 832 }; // the narrowest of whole vectors that is always divided

#define BURNING "wood", "oil", "fire", "fire", "lava", "water", "ice", "gunpowder", "stone"

// Nine seeds in a row have every material, inert matter and fire, within each kind of edge.
World *wide_world(int seed);
