// The colour of a dot, from its tone, its neighbours, its depth and the light.
#pragma once

#include "view/surface/dot_grid.h"
#include "view/surface/light_grid.h"

// Added to an Rgb where a terminal's own background should show instead.
enum { RGB_CLEAR = 1 << 24 };

// A dot with its colours.
typedef struct {
    Rgb color;
    Rgb behind; // what would show there without it
    Dot dot;
} Texel;

// All zeros is flat colours on black.
typedef struct {
    Lens lens;
    bool lit;       // with sky, light and shadow. A heatmap never is
    bool pale;      // for a light background
    bool palette;   // for 256 colours, which have hardly any that are dark and not grey
    bool banded;    // for characters: sky, glow and smoke go in steps, as changes cost bytes
    bool no_heroes; // they are drawn in characters instead
} SurfaceStyle;

typedef struct {
    SurfaceStyle style;
    const DotGrid *grid;
    const Tones *tones;
    const LightGrid *light; // if the style is lit
    int world_height;       // in dots
} Shading;

// The patch whose bottom left dot is (x, y).
void shade_patch(const Shading *shading, int x, int y, Texel texels[PATCH_HEIGHT][PATCH_WIDTH]);

static inline Texel texel_clear(SurfaceStyle style) {
    const Rgb clear = RGB_CLEAR | (style.pale ? WHITE : BLACK);
    return (Texel){clear, clear, {0}};
}
