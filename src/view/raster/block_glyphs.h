// Blocks and lines, drawn by geometry so that they meet with no seams whatever the font.
#pragma once

#include "view/raster/glyph_mask.h"

#include <stdbool.h>

// Draws on a clear mask. False if the glyph is none of these.
bool block_glyph_draw(uint32_t glyph, const GlyphMask *mask);
