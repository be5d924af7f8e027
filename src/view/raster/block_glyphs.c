#include "view/raster/block_glyphs.h"

#include "core/scree.h"
#include "view/mosaic.h"

#include <string.h>

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8 };

static void fill(const GlyphMask *mask, int left, int top, int right, int bottom, int coverage) {
    for (int y = top; y < bottom; y++)
        memset(mask->coverage + (size_t)y * mask->width + left, coverage, (size_t)(right - left));
}

static int share(int length, int parts, int of) {
    return (length * parts + of / 2) / of;
}

static bool draw_mosaic(uint32_t glyph, const GlyphMask *mask) {
    unsigned parts;
    int rows;
    if (!mosaic_mask(glyph, &parts, &rows)) return false;
    for (int i = 0; i < 2 * rows; i++)
        if (parts >> i & 1)
            fill(mask, share(mask->width, i % 2, 2), share(mask->height, i / 2, rows),
                 share(mask->width, i % 2 + 1, 2), share(mask->height, i / 2 + 1, rows), MASK_FULL);
    return true;
}

static bool draw_eighths(uint32_t glyph, const GlyphMask *mask) {
    const int width = mask->width, height = mask->height, code = (int)glyph;
    if (code >= 0x2581 && code <= 0x2587) // lower
        fill(mask, 0, share(height, 0x2588 - code, 8), width, height, MASK_FULL);
    else if (code >= 0x2589 && code <= 0x258f) // left
        fill(mask, 0, 0, share(width, 0x2590 - code, 8), height, MASK_FULL);
    else if (code >= 0x2591 && code <= 0x2593) // shades
        fill(mask, 0, 0, width, height, MASK_FULL * (code - 0x2590) / 4);
    else if (code == 0x2594)
        fill(mask, 0, 0, width, share(height, 1, 8), MASK_FULL);
    else if (code == 0x2595)
        fill(mask, share(width, 7, 8), 0, width, height, MASK_FULL);
    else
        return false;
    return true;
}

static int arms_of(uint32_t glyph) {
    static const struct {
        uint32_t glyph;
        int arms;
    } lines[] = {
        {0x2500, LEFT | RIGHT},
        {0x2502, UP | DOWN},
        {0x250c, RIGHT | DOWN},
        {0x2510, LEFT | DOWN},
        {0x2514, RIGHT | UP},
        {0x2518, LEFT | UP},
        {0x251c, UP | DOWN | RIGHT},
        {0x2524, UP | DOWN | LEFT},
        {0x252c, LEFT | RIGHT | DOWN},
        {0x2534, LEFT | RIGHT | UP},
        {0x253c, LEFT | RIGHT | UP | DOWN},
        {0x256d, RIGHT | DOWN},
        {0x256e, LEFT | DOWN},
        {0x256f, LEFT | UP},
        {0x2570, RIGHT | UP},
    };
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        if (lines[i].glyph == glyph) return lines[i].arms;
    return 0;
}

static bool draw_lines(uint32_t glyph, const GlyphMask *mask) {
    const int arms = arms_of(glyph), thickness = max_int(mask->width / 8, 1);
    const int x = (mask->width - thickness) / 2, y = (mask->height - thickness) / 2;
    if (arms & (LEFT | RIGHT))
        fill(mask, arms & LEFT ? 0 : x, y, arms & RIGHT ? mask->width : x + thickness,
             y + thickness, MASK_FULL);
    if (arms & (UP | DOWN))
        fill(mask, x, arms & UP ? 0 : y, x + thickness, arms & DOWN ? mask->height : y + thickness,
             MASK_FULL);
    return arms;
}

bool block_glyph_draw(uint32_t glyph, const GlyphMask *mask) {
    return draw_mosaic(glyph, mask) || draw_eighths(glyph, mask) || draw_lines(glyph, mask);
}
