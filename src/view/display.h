// What the terminal can show, and what the link to it can afford.
#pragma once

#include <stdbool.h>

typedef struct {
    int colors;   // 0, 8, 16 or 256
    bool unicode; // without it every glyph is ASCII, whatever the glyph mode
    bool light;   // the terminal's background is light
    bool limited; // say in the status line that the link is the limit
} Display;

// For screenshots and casts, which have no terminal to ask.
#define DEFAULT_DISPLAY ((Display){.colors = 256, .unicode = true})
