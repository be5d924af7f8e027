// The coarse grid on which light is worked out: a node at the centre of each block of dots.
#pragma once

#include "view/surface/patches.h"
#include "view/surface/rgba.h"

enum { RAY_SLOPES = 4 }; // at which light crosses the grid from each of its sides

// The light at one place. Each value runs from 0 to 1.
typedef struct {
    Rgba glow;      // from fire, lamps and the like
    float sky;      // how open it is to the sky, which any roof shuts out
    float daylight; // the same, but soaking some way into the ground
} Light;

// A square of dots.
typedef struct {
    Rgba emission;
    float clear; // the part of any light that passes through
    float open;  // the part that is no roof
} LightBlock;

// All zeros is ready for light_reset. Rows count up, and there is a border of one node.
typedef struct {
    int shift; // a block is 1 << shift dots a side
    int cols, rows, stride;
    LightBlock *blocks;
    Light *nodes;    // in steps, so that a faint flicker changes nothing
    Light *exact;    // working space
    Rgba *rays;      // likewise
    uint8_t *roofed; // for each column: is there a roof over the top of the grid?
    Rect lit;        // the nodes that may have a glow
    bool fresh;
} LightGrid;

// Rounds the brightness of a glow, which is its alpha, and its hue.
Rgba glow_in_steps(Rgba glow, int steps);
// Is the light the same all over the patch whose bottom left dot is (x, y)?
bool light_grid_is_even(const LightGrid *light, int x, int y);
// The light on the first `count` dots of a patch's row, from the four nodes around each.
void light_grid_row(const LightGrid *light, int x, int y, int count, Light *row);

static inline int light_index(const LightGrid *light, int col, int row) {
    return (row + 1) * light->stride + col + 1;
}
