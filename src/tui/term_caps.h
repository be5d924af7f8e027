// What the environment says that the terminal can do.
#pragma once

#include "tui/canvas.h"
#include "view/display.h"

typedef enum { COLORS_AUTO, COLORS_NONE, COLORS_16, COLORS_256 } ColorChoice;

// A canvas for TERM, or for the nearest kind of terminal that will do, and the look to draw in.
Canvas *term_caps_open_canvas(ColorChoice choice, Display *display, Error *error);
// Whether it is safe to ask the terminal about its colours.
bool term_caps_may_query_colors(void);
