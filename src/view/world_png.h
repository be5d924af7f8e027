// A world as a picture: one pixel for each cell, top row first.
#pragma once

#include "core/scree.h"
#include "io/error.h"

#include <stdio.h>

// How many pixels a side to give each cell, so that a small world is large enough to see.
int world_png_scale(const World *world);
// In full colour, enlarged by world_png_scale.
bool world_png_write(const World *world, FILE *file, Error *error);
