// A terminal's colours, and the nearest of them to a true colour.
#pragma once

#include "io/rgb.h"
#include "view/frame.h"

// These know xterm's colours from 16 up, which every terminal shows alike.
Rgb color_rgb(Color color);
Color color_nearest(Rgb rgb);
// The nearest of the same hue, or a grey if none is near.
Color color_nearest_in_hue(Rgb rgb);
// A little lighter or darker: for a glyph that is only a texture on this colour.
Color color_texture(Color color);

static inline bool color_is_grey(Rgb rgb) {
    return rgb == (rgb & 0xff) * 0x010101;
}

// Among the first 16, by hue, since themes disagree on all else. Never the background's own.
Color color_basic(Rgb rgb, bool light);
