#include "view/raster/tile_painter.h"

#include "view/color.h"
#include "view/raster/block_glyphs.h"

#include <stdlib.h>
#include <string.h>

// A glyph's edge has only so many shades. More would hardly show, and would double a GIF's size.
enum { SHADES_OF_EDGE = 4 };

static void forget_glyphs(TilePainter *painter) {
    for (int i = 0; i < GLYPH_CACHE_SIZE; i++) free(painter->glyphs[i].coverage);
    memset(painter->glyphs, 0, sizeof painter->glyphs);
    painter->glyph_count = 0;
}

// For each pixel, from 0 to SHADES_OF_EDGE. NULL if memory ran out.
static uint8_t *draw_glyph(const TilePainter *painter, uint32_t glyph, bool bold, int cols) {
    const size_t size = (size_t)cols * painter->cell.x * painter->cell.y;
    const GlyphMask mask = {cols * painter->cell.x, painter->cell.y, calloc(size, 1)};
    if (!mask.coverage) return NULL;
    if (!block_glyph_draw(glyph, &mask))
        font_draw(painter->font, glyph, painter->font_size, bold, &mask);
    for (size_t i = 0; i < size; i++)
        mask.coverage[i] =
            (uint8_t)((mask.coverage[i] * SHADES_OF_EDGE + MASK_FULL / 2) / MASK_FULL);
    return mask.coverage;
}

static const uint8_t *find_glyph(TilePainter *painter, uint32_t glyph, bool bold, int cols) {
    if (painter->glyph_count == GLYPH_CACHE_SIZE / 2) forget_glyphs(painter);
    const uint64_t key = (uint64_t)glyph << 3 | (unsigned)bold << 2 | (unsigned)cols;
    size_t slot = (key * 0x9e3779b97f4a7c15U >> 40) % GLYPH_CACHE_SIZE;
    while (painter->glyphs[slot].key && painter->glyphs[slot].key != key)
        slot = (slot + 1) % GLYPH_CACHE_SIZE;
    if (!painter->glyphs[slot].key) {
        painter->glyphs[slot] = (CachedGlyph){key, draw_glyph(painter, glyph, bold, cols)};
        painter->glyph_count++;
    }
    return painter->glyphs[slot].coverage;
}

static Rgb rgb_in_theme(const Theme *theme, Color color, Rgb usual) {
    if (color == NO_COLOR) return usual;
    if (color >= COLOR_RGB) return (Rgb)(color - COLOR_RGB);
    return color < THEME_COLORS ? theme->colors[color] : color_rgb(color);
}

static Rgb *top_left(const TilePainter *painter, const Bitmap *bitmap, int col, int row) {
    return bitmap_row(bitmap, painter->corner.y + row * painter->cell.y) + painter->corner.x +
           (ptrdiff_t)col * painter->cell.x;
}

// `cols` is 2 for a wide glyph.
static bool paint_glyph(TilePainter *painter, Tile tile, int cols, Rgb *pixels, int stride) {
    const uint8_t *coverage =
        find_glyph(painter, tile.glyph ? tile.glyph : ' ', tile.style & STYLE_BOLD, cols);
    if (!coverage) return false;
    const Theme *theme = &painter->theme;
    const Rgb fore = rgb_in_theme(theme, tile.fore, theme->foreground);
    const Rgb back = rgb_in_theme(theme, tile.back, theme->background);
    Rgb shades[SHADES_OF_EDGE + 1];
    for (int i = 0; i <= SHADES_OF_EDGE; i++)
        shades[tile.style & STYLE_REVERSE ? SHADES_OF_EDGE - i : i] =
            rgb_mix(back, fore, 100 * i / SHADES_OF_EDGE);
    const int width = cols * painter->cell.x;
    for (int y = 0; y < painter->cell.y; y++, pixels += stride, coverage += width)
        for (int x = 0; x < width; x++) pixels[x] = shades[coverage[x]];
    return true;
}

static void paint_image(const TilePainter *painter, const FrameImage *image, Point at, Rgb *pixels,
                        int stride) {
    const Point cell = painter->cell;
    for (int y = 0; y < cell.y; y++, pixels += stride) {
        const int dot_y = at.y * image->dots_tall + y * image->dots_tall / cell.y;
        const Rgb *dots =
            image->dots + (size_t)dot_y * image->width + (size_t)at.x * image->dots_wide;
        for (int dot = 0, x = 0; dot < image->dots_wide; dot++)
            for (; x * image->dots_wide < (dot + 1) * cell.x; x++) pixels[x] = dots[dot] & WHITE;
    }
}

bool tile_painter_draw(TilePainter *painter, const Frame *frame, const Bitmap *bitmap) {
    const bool first = !painter->painted.tiles;
    if (first && !frame_resize(&painter->painted, frame->cols, frame->rows)) return false;
    for (int row = 0; row < frame->rows; row++) {
        const Tile *tiles = frame_row(frame, row);
        Tile *painted = frame_row(&painter->painted, row);
        for (int col = 0, cols; col < frame->cols; col += cols) {
            cols = col + 1 < frame->cols && !tiles[col + 1].glyph ? 2 : 1;
            if (!first && memcmp(painted + col, tiles + col, cols * sizeof(Tile)) == 0) continue;
            memcpy(painted + col, tiles + col, cols * sizeof(Tile));
            Rgb *pixels = top_left(painter, bitmap, col, row);
            if (tiles[col].style & STYLE_IMAGE)
                paint_image(painter, &frame->image, (Point){col, row}, pixels, bitmap->width);
            else if (!paint_glyph(painter, tiles[col], cols, pixels, bitmap->width))
                return false;
        }
    }
    return true;
}

void tile_painter_free(TilePainter *painter) {
    forget_glyphs(painter);
    frame_free(&painter->painted);
}
