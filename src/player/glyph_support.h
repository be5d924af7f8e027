// Which modes a terminal can show, and the next best where it cannot.
#pragma once

#include "player/display.h"

#include <stdbool.h>

typedef struct {
    bool unicode, fine;
    int pixel_density; // 0 if it cannot show an image now
    bool too_slow;     // it could, over a faster link
} GlyphSupport;

// The mode itself, or else the finest coarser one that can be shown.
Glyphs glyphs_nearest(GlyphSupport support, Glyphs wanted);
// The next finer mode that can be shown, or after the finest, `ascii`.
Glyphs glyphs_next(GlyphSupport support, Glyphs glyphs);
int glyphs_shown_density(GlyphSupport support, Glyphs glyphs);
