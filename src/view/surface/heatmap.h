// The false-colour views of heat, pressure and speed: each sorts cells into levels, and colours
// those.
#pragma once

#include "io/rgb.h"
#include "player/display.h"
#include "view/surface/dot.h"

typedef struct {
    const char *title;
    int rest; // the level of a cold, still world, at which air is left blank
    struct {
        int from; // the least reading of this level
        Rgb rgb;
        char glyph; // for a terminal with no colours
        const char *label;
    } levels[LEVELS];
} HeatmapScale;

enum { DEEPEST_LEVEL = 150 }; // of the pressure lens, in cells of water

// A speed of the core, as a player would count it.
int cells_per_second(int speed);
// For any lens but LENS_NORMAL.
const HeatmapScale *heatmap_scale(Lens lens);
// Takes the weights of liquid and trapped gas on a row of cells from those on the row above. The
// cells begin at `first`, and lie `span` apart. A full cell of water weighs AMOUNT_FULL.
void heatmap_weigh_row(const World *world, Point first, const Cell *cells, int count, int span,
                       int *weights);
// The dot of a cell at (x, y), under that weight, in the tone of its level.
Dot heatmap_dot(Lens lens, const World *world, Dot dot, const Cell *cell, int x, int y, int weight);
