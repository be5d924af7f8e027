// A moving world in a fixed set of colours, chosen to suit its materials: one pixel for each cell.
#pragma once

#include "core/scree.h"

enum { MOSAIC_COLORS = 256 };

typedef struct Mosaic Mosaic;

// `watching` is as in view_watch. NULL if memory ran out.
Mosaic *mosaic_new(bool watching);
void mosaic_free(Mosaic *mosaic);
// An index for each cell, top row first, until the next call. NULL if memory ran out.
const uint8_t *mosaic_draw(Mosaic *mosaic, World *world);
// MOSAIC_COLORS of 0xRRGGBB, for the world last drawn. The first is air.
const uint32_t *mosaic_palette(const Mosaic *mosaic);
