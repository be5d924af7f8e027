// A world as a picture: one pixel for each cell, top row first.
#pragma once

#include "core/scree.h"
#include "io/error.h"

#include <stdio.h>

// How many pixels a side to give each cell, so that a small world is large enough to see.
int pixels_scale(const World *world);
// In full colour, enlarged by pixels_scale.
bool pixels_write_png(const World *world, FILE *file, Error *error);
