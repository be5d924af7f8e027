// What the terminal can show, and what the link to it can afford.
#pragma once

#include "player/glyph_support.h"

enum { TRUE_COLORS = 1 << 24 };

typedef enum { FINE_NONE, FINE_SEXTANTS, FINE_OCTANTS } FineGlyphs;
typedef enum { PIXELS_UNSUPPORTED, PIXELS_TOO_SLOW, PIXELS_SHOWN } PixelSupport;

// Plain data. Any of it may change during play.
typedef struct {
    int colors;   // 0, 8, 16, 256 or TRUE_COLORS
    bool unicode; // without it every glyph is ASCII, whatever the glyph mode
    bool light;   // the terminal's background is light
    bool limited; // say in the status line that the link is the limit
    FineGlyphs fine;
    PixelSupport pixels;
    int cell_width, cell_height; // of a character, in the screen's pixels; 0 if unknown
} Display;

GlyphSupport display_glyph_support(Display display);

// For screenshots and casts, which have no terminal to ask.
#define DEFAULT_DISPLAY ((Display){.colors = 256, .unicode = true, .fine = FINE_OCTANTS})

static inline bool display_equals(Display a, Display b) {
    return a.colors == b.colors && a.unicode == b.unicode && a.light == b.light &&
           a.limited == b.limited && a.fine == b.fine && a.pixels == b.pixels &&
           a.cell_width == b.cell_width && a.cell_height == b.cell_height;
}
