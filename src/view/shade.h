// How a cell looks, whatever it is drawn on: which of its material's tones it takes.
#pragma once

#include "core/scree.h"
#include "view/color.h"

enum { GLOWS = 6, LEVELS = 9, EIGHTHS = 8, MARK_RGB = 0x0087af };

typedef enum {
    // From the brightest to the darkest, through the material's three colours.
    TONE_HIGHLIGHT,
    TONE_FIRST,
    TONE_SECOND = TONE_FIRST + 2,
    TONE_THIRD = TONE_SECOND + 2,
    TONE_DEEPEST = TONE_THIRD + 2,
    // Its own colours as they are listed.
    TONE_SHADE,
    // Matter in motion shares one tone, so that a stream needs few changes of colour.
    TONE_MOVING = TONE_SHADE + SHADES,
    TONE_FOAM,
    TONE_FILM, // too little liquid to fill its place with colour
    TONE_FROST,
    TONE_GLOW,
    TONE_OFF = TONE_GLOW + GLOWS, // of a machine
    TONE_ON,
    TONE_LIVE,     // of a wire
    TONE_PREVIEW,  // yet to be painted
    TONE_SELECTED, // under the outline of a selection
    TONE_NAME,     // for writing its name
    // These are the same for every material, and show on air too.
    TONE_BRUSH,
    TONE_MARK,
    TONE_LEVEL, // of a lens
    TONE_COUNT = TONE_LEVEL + LEVELS,
} Tone;

// All zeros is air.
typedef struct {
    Kind kind;
    uint8_t tone;
    uint8_t hollow; // the eighths of a liquid's cell that are empty
    char glyph;     // in place of its material's, or 0
} Dot;

// How much matter lies between a cell and the open air, in quarters of a cell.
typedef uint8_t Depth;

// A cell before the light is known.
Dot shade_cell(const Materials *materials, const Cell *cell);
// Shades the dots `from` up to `to` of a row by the light that reaches them. `above` holds the
// depths of the row above, with one more at each end; `depths` receives this row's.
void shade_row(const Materials *materials, const Dot *unlit, const Depth *above, int from, int to,
               Dot *dots, Depth *depths);
// For any tone below TONE_BRUSH.
Rgb shade_rgb(const Material *material, Tone tone);
