// A world as a picture: one pixel for each cell, top row first.
#pragma once

#include "core/scree.h"
#include "io/error.h"

#include <stdio.h>

// How many pixels a side to give each cell, so that a small world is large enough to see.
int world_png_scale(const World *world);
// Enlarged by world_png_scale. Its colours are the materials' own, on black, so that they can be
// read back once an editor has dropped the save inside.
bool world_png_write(const World *world, FILE *file, Error *error);
// The same with sky and light, to be looked at.
bool world_png_write_lit(const World *world, FILE *file, Error *error);
