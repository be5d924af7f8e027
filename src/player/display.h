// How a player has chosen to see the world.
#pragma once

typedef enum { GLYPHS_ASCII, GLYPHS_BLOCKS } Glyphs;
typedef enum { LENS_NORMAL, LENS_HEAT, LENS_PRESSURE, LENS_SPEED } Lens;

// Each ends in NULL.
extern const char *const glyphs_names[], *const lens_names[];
