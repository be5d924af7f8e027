// Paints a whole world, as large as it fits, and after that only the parts that change.
#pragma once

#include "io/bitmap.h"
#include "view/surface.h"

// All zeros is ready for use.
typedef struct {
    Surface surface;
    Rect placed; // where the world was last painted, from the bitmap's top left
    Point cells;
} WorldPainter;

// Keeps to an area, which must be as it was left. Zero `cells` after clearing it. False if memory
// ran out.
bool world_painter_draw(WorldPainter *painter, const World *world, SurfaceStyle style, Rect area,
                        const Bitmap *bitmap);
void world_painter_free(WorldPainter *painter);
