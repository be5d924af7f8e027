// A moving world in a fixed set of colours, chosen to suit its materials: one pixel for each cell.
#pragma once

#include "core/scree.h"

enum { INDEXED_COLORS = 256 };

typedef struct IndexedImage IndexedImage;

// NULL if memory ran out.
IndexedImage *indexed_image_new(void);
void indexed_image_free(IndexedImage *image);
// An index for each cell, top row first, until the next call. NULL if memory ran out.
const uint8_t *indexed_image_draw(IndexedImage *image, const World *world);
// INDEXED_COLORS of 0xRRGGBB, for the world last drawn. The first is air.
const uint32_t *indexed_image_palette(const IndexedImage *image);
