// Unicode's glyphs for a character cut into two columns, and four rows (octants) or three
// (sextants). A mask has a bit for each part, from the top left, row by row.
#pragma once

#include <stdbool.h>
#include <stdint.h>

uint32_t mosaic_octant(unsigned mask);
uint32_t mosaic_sextant(unsigned mask);
// The reverse. Sets `rows` to 4 or 3; false for any other glyph.
bool mosaic_mask(uint32_t glyph, unsigned *mask, int *rows);
