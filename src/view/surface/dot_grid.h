// Part of a world as dots, of which only those that the world reports as changed are read again.
#pragma once

#include "view/surface/patches.h"
#include "view/surface/tones.h"

enum {
    DOT_BORDER = 2, // how far a dot's colour depends on other dots
    CELL_DEPTH = 4, // what one full dot adds to the depth
    MAX_DEPTH = 250,
};

// Places count in dots from the bottom left of `area`. It is padded to whole patches, and then by
// DOT_BORDER: with air above, and elsewhere with copies of the nearest dot.
typedef struct {
    Rect area; // in dots from the world's bottom left
    int span;  // cells along each side of a dot
    Lens lens;
    bool shows_heroes; // set after a reset
    int stride;
    Dot *dots;       // of (0, 0)
    uint8_t *depths; // likewise: how much matter lies between each dot and the air above
    Patches patches;
    ChangeReader changes;

    Dot *dot_storage;
    uint8_t *depth_storage;
    Cell *cells;  // one row, as it is read
    int *weights; // of liquid on that row, for the pressure heatmap
    bool unread;
} DotGrid;

// Empties a grid, which may be all zeros, and gives it an area. False if memory ran out.
bool dot_grid_reset(DotGrid *grid, Rect area, int span, Lens lens);
// Flags the patches that are affected.
void dot_grid_update(DotGrid *grid, const World *world, const Tones *tones);
void dot_grid_free(DotGrid *grid);

// How dark a depth is, from 0 to DEPTH_STEPS. A change within a step costs nothing to send.
enum { DEPTH_STEPS = 24 };

static inline int depth_step(int depth) {
    return (DEPTH_STEPS * 5 / 4) * depth / (depth + MAX_DEPTH / 4);
}
