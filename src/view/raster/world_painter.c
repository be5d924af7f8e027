#include "view/raster/world_painter.h"

#include <string.h>

enum { BAND = 8, STRIP = 64 }; // cells that are checked for change at once

// In the middle. It has a whole number of pixels to a cell, unless that would waste much of the
// area.
static Rect place(Point cells, Rect area) {
    const double across = (double)area.width / cells.x, up = (double)area.height / cells.y;
    double scale = across < up ? across : up;
    if ((int)scale >= 0.85 * scale) scale = (int)scale;
    const int width = clamp_int((int)(cells.x * scale + 0.5), 1, area.width);
    const int height = clamp_int((int)(cells.y * scale + 0.5), 1, area.height);
    return (Rect){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width,
                  height};
}

static int first_pixel(int cell, int cells, int pixels) {
    return (int)(((int64_t)cell * pixels + cells - 1) / cells);
}

// Rows count from the top here.
static void paint_cells(const WorldPainter *painter, Rect cells, const Bitmap *bitmap) {
    const Rect placed = painter->placed;
    const Point size = painter->cells;
    const int left = first_pixel(cells.x, size.x, placed.width);
    const int right = first_pixel(cells.x + cells.width, size.x, placed.width);
    for (int row = cells.y; row < cells.y + cells.height; row++) {
        const int top = first_pixel(row, size.y, placed.height);
        const int bottom = first_pixel(row + 1, size.y, placed.height);
        if (top == bottom) continue;
        const Texel *texels = surface_at(&painter->surface, 0, size.y - 1 - row);
        Rgb *pixels = bitmap_row(bitmap, placed.y + top) + placed.x;
        for (int x = left; x < right; x++)
            pixels[x] = texels[x * size.x / placed.width].color & WHITE;
        for (int y = 1; y < bottom - top; y++)
            memcpy(pixels + (size_t)y * bitmap->width + left, pixels + left,
                   (size_t)(right - left) * sizeof(Rgb));
    }
}

bool world_painter_draw(WorldPainter *painter, const World *world, SurfaceStyle style, Rect area,
                        const Bitmap *bitmap) {
    if (!surface_update_all(&painter->surface, world, style)) return false;
    const Point size = {world_width(world), world_height(world)};
    const bool resized = size.x != painter->cells.x || size.y != painter->cells.y;
    if (resized) {
        painter->cells = size;
        painter->placed = place(size, area);
    }
    for (int row = 0; row < size.y; row += BAND)
        for (int x = 0; x < size.x; x += STRIP) {
            const Rect cells = {x, row, min_int(STRIP, size.x - x), min_int(BAND, size.y - row)};
            const Rect dots = {x, size.y - row - cells.height, cells.width, cells.height};
            if (resized || surface_changed(&painter->surface, dots))
                paint_cells(painter, cells, bitmap);
        }
    return true;
}

void world_painter_free(WorldPainter *painter) {
    surface_free(&painter->surface);
}
