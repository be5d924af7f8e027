// Part of a world as shaded dots, kept up to date at a cost that follows what changed.
#pragma once

#include "player/player.h"
#include "view/shade.h"

typedef struct {
    int x, y;          // its bottom left cell, which may be outside the world
    int width, height; // in dots
    int span;          // cells along each side of a dot
    Lens lens;
} Viewport;

// Dots from one column up to another.
typedef struct {
    int from, to;
} ColumnRange;

// All zeros is ready for use. Rows count up from the viewport's bottom.
typedef struct {
    Viewport viewport;
    const World *world; // last seen; NULL if the buffers are not ready
    ChangeReader changes;
    int rows; // the viewport's, and some above it that cast shade into it
    Dot *unlit, *dots;
    Depth *depths;
    Cell *cells;          // one row, as it is read
    int *weights;         // of liquid on that row, for the pressure lens
    Depth *fresh;         // one row, as it is lit
    ColumnRange *changed; // in each row, by the last update
} ViewportCache;

// Reads only the cells that have changed. False if memory ran out.
bool viewport_cache_update(ViewportCache *cache, const World *world, Viewport viewport);
void viewport_cache_free(ViewportCache *cache);

static inline const Dot *viewport_cache_row(const ViewportCache *cache, int row) {
    return cache->dots + (long)row * cache->viewport.width;
}

// The smallest that holds both.
ColumnRange column_range_join(ColumnRange a, ColumnRange b);

// A viewport that fits a whole world into so many dots, centred and on the floor.
Viewport viewport_fitting(const World *world, int width, int height);
