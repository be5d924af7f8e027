// What the environment says of the terminal and of the way to it.
#pragma once

#include "tui/canvas.h"
#include "tui/live.h"
#include "view/display.h"

// A canvas for TERM, or for the nearest kind of terminal that will do, and the look to draw in.
Canvas *surroundings_canvas(ColorChoice choice, Display *look, Error *error);
// The most bytes a second when the player has set none, or 0 to rely on the terminal's replies.
long surroundings_bandwidth(void);
// Whether it is safe to ask the terminal about its colours.
bool surroundings_tell_colors(void);
