// Paints a Frame as a terminal would, and after that only the tiles that change.
#pragma once

#include "io/bitmap.h"
#include "io/theme.h"
#include "view/frame.h"
#include "view/raster/font.h"

typedef struct {
    uint64_t key; // 0 in an empty slot
    uint8_t *coverage;
} CachedGlyph;

enum { GLYPH_CACHE_SIZE = 1 << 12 };

// Set the fields up to `corner`, and leave the rest zero.
typedef struct {
    Font *font;
    double font_size;
    Theme theme;
    Point cell;   // the size of a character
    Point corner; // of the first one in the bitmap
    Frame painted;
    CachedGlyph glyphs[GLYPH_CACHE_SIZE];
    int glyph_count;
} TilePainter;

// The frame must fit in the bitmap, and keep its size. False if memory ran out.
bool tile_painter_draw(TilePainter *painter, const Frame *frame, const Bitmap *bitmap);
void tile_painter_free(TilePainter *painter);
