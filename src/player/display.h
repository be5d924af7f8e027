// How a player has chosen to see the world.
#pragma once

#include "io/glyphs.h"

typedef enum { LENS_NORMAL, LENS_HEAT, LENS_PRESSURE, LENS_SPEED } Lens;

// Ends in NULL.
extern const char *const lens_names[];

// A mode's density is the dots across one of its characters, which is twice as many dots tall.
// That of `pixels` depends on the terminal's font.
enum { FINE_DENSITY = 2, PIXELS_DENSITY = 4, MAX_DENSITY = 16 };

// Where nothing is known of the terminal.
static inline int glyphs_density(Glyphs glyphs) {
    return glyphs == GLYPHS_PIXELS ? PIXELS_DENSITY : glyphs == GLYPHS_FINE ? FINE_DENSITY : 1;
}
