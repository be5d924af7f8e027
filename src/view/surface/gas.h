// Soft bodies for flames and smoke, whose cells are scattered.
#pragma once

#include "view/surface/dot_grid.h"

enum { NEAR_WIDTH = PATCH_WIDTH + 2 * DOT_BORDER, NEAR_HEIGHT = PATCH_HEIGHT + 2 * DOT_BORDER };

// A gas over a patch: its density as the alpha, and its colour multiplied by that.
typedef struct {
    Rgba at[PATCH_HEIGHT][PATCH_WIDTH];
} GasBody;

// Blurs the flames, or else the smoke, around the patch whose bottom left dot is (x, y).
void gas_blur(const DotGrid *grid, const Tones *tones, int x, int y, bool flames, GasBody *body);
// Both take a gas whose density is above 0.
Rgba gas_smoke_over(Rgba behind, Rgba smoke, Rgba illumination);
Rgba gas_flame_over(Rgba behind, Rgba flame, bool palette);
