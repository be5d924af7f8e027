// What a picture needs to know of a cell: its material, and which of that material's tones it has.
#pragma once

#include "core/scree.h"

#include <string.h>

enum { AGES = 5, GLOWS = 6, LEVELS = 9, EIGHTHS = 8 };

typedef enum {
    TONE_SHADE,                     // the material's own colours, as they are listed
    TONE_AGE = TONE_SHADE + SHADES, // of a gas that fades, from its first colour to its last
    // Falling matter shares one tone, so that a stream needs few changes of colour.
    TONE_FALLING = TONE_AGE + AGES,
    TONE_FOAM,
    TONE_FROST,
    TONE_GLOW,                    // from dull red to white heat
    TONE_OFF = TONE_GLOW + GLOWS, // of a machine
    TONE_ON,
    TONE_LIVE,  // of a wire
    TONE_LEVEL, // of a heatmap: the same for every material, and for air
    TONE_COUNT = TONE_LEVEL + LEVELS,
} Tone;

// All zeros is air.
typedef struct {
    Kind kind;
    uint8_t tone;
    uint8_t hollow; // the eighths of a liquid's cell that are empty
    char glyph;     // in place of its material's, or 0
} Dot;

Dot dot_of_cell(const Materials *materials, const Cell *cell);

static inline bool dot_equals(Dot a, Dot b) {
    return memcmp(&a, &b, sizeof a) == 0;
}
