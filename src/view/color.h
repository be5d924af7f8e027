// True colours, and the nearest that a terminal has.
#pragma once

#include "view/frame.h"

typedef uint32_t Rgb; // 0xRRGGBB

enum { BLACK = 0x000000, WHITE = 0xffffff };

// `percent` of the way from one to the other.
Rgb rgb_mix(Rgb from, Rgb to, int percent);
// How bright it looks, from 0 to 255.
static inline int rgb_luma(Rgb rgb) {
    return (int)(77 * (rgb >> 16 & 0xff) + 150 * (rgb >> 8 & 0xff) + 29 * (rgb & 0xff)) >> 8;
}
// Dark and rich, as a colour is in shadow.
Rgb rgb_deepen(Rgb rgb);
// Or orange, or tan: any that turns brown in shadow.
bool rgb_is_brown(Rgb rgb);
// How unlike two colours look. A change of hue counts for more than a change of brightness.
int rgb_distance(Rgb a, Rgb b);

// These two know xterm's colours from 16 up, which every terminal shows alike.
Rgb color_rgb(Color color);
// The nearest whose luma is within a range.
Color color_within(Rgb rgb, int least, int most);
// Among the first 16, by hue, since themes disagree on all else. Never the background's own.
Color color_basic(Rgb rgb, bool light);
