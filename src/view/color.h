// A terminal's colours, and the nearest of them to a true colour.
#pragma once

#include "io/rgb.h"
#include "view/frame.h"

// These two know xterm's colours from 16 up, which every terminal shows alike.
Rgb color_rgb(Color color);
// The nearest whose luma is within a range.
Color color_within(Rgb rgb, int least, int most);
// Among the first 16, by hue, since themes disagree on all else. Never the background's own.
Color color_basic(Rgb rgb, bool light);
