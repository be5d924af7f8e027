// Shortens what curses writes for an ANSI terminal, by nearly half, without changing the picture.
// Curses names both colours when one changes, colours blanks, and mostly moves to absolute places:
// all cheap for text, and dear for scattered grains.
#pragma once

#include <stdio.h>

// `bytes` is UTF-8 that begins in the default colours, for a screen `cols` wide.
void escape_filter(const char *bytes, int cols, FILE *out);
