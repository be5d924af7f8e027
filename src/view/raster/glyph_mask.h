// How much of each pixel of a character a glyph covers.
#pragma once

#include <stdint.h>

enum { MASK_FULL = 255 };

typedef struct {
    int width, height;
    uint8_t *coverage; // top row first
} GlyphMask;
