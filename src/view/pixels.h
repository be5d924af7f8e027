// A world as a picture: one pixel for each cell, top row first.
#pragma once

#include "core/scree.h"
#include "io/error.h"

#include <stdio.h>

enum { PALETTE_SIZE = 256 };

// Draws in a fixed set of colours, chosen to suit a table of materials.
typedef struct Pixels Pixels;

// NULL if memory ran out.
Pixels *pixels_new(const Materials *materials);
void pixels_free(Pixels *pixels);
// PALETTE_SIZE colours as 0xRRGGBB. The first is air.
const uint32_t *pixels_palette(const Pixels *pixels);
// Fills width x height indexes into the palette. False if memory ran out.
bool pixels_draw(Pixels *pixels, const World *world, uint8_t *indexes);

// How many pixels a side to give each cell, so that a small world is large enough to see.
int pixels_scale(const World *world);
// In full colour, enlarged by pixels_scale.
bool pixels_write_png(const World *world, FILE *file, Error *error);
