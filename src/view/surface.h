// A world in colour, with a dot for each cell or square of cells: the one source for terminals,
// pictures and films. It depends on the world's state alone, and an update costs what changed.
#pragma once

#include "view/surface/shading.h"

// All zeros is ready for use.
typedef struct {
    Rect shown; // in dots from the world's bottom left: what was last asked for, within the world
    SurfaceStyle style;
    Tones tones;
    DotGrid grid; // with a margin around what is shown, from which light may reach it
    LightGrid light;
    Texel *texels; // laid out as the grid's dots are
} Surface;

// Brings some dots up to date, each `span` cells a side. They must overlap the world. False if
// memory ran out.
bool surface_update(Surface *surface, const World *world, Rect dots, int span, SurfaceStyle style);
// The same for all of a world, at one dot a cell.
bool surface_update_all(Surface *surface, const World *world, SurfaceStyle style);
void surface_free(Surface *surface);

// One of the dots shown. Those to its right follow it.
static inline const Texel *surface_at(const Surface *surface, int x, int y) {
    const DotGrid *grid = &surface->grid;
    return surface->texels + (y - grid->area.y) * grid->stride + x - grid->area.x;
}

// May the last update have changed any of these dots, which must be shown?
bool surface_changed(const Surface *surface, Rect dots);
