// What a viewer sees of a tape, over the player's screen: its keys and its pointer.
#pragma once

#include "io/event.h"
#include "player/display.h"

#include <stdbool.h>

typedef struct {
    bool playing, frozen;
    bool idle;     // it has yet to show a key or a click, so the cursor is not drawn
    bool fills;    // the world may be stretched out of shape, to fill the viewer's screen
    bool returns;  // it is a demo that the player asked for, and any key ends it
    bool restyled; // the viewer sees it in `glyphs`, whatever the tape's own mode
    Glyphs glyphs;
    bool pointer, pressed; // whether to draw the pointer, and whether a button is down
    int col, row;
    char keys[64];      // those pressed lately, as printable text; may be empty
    int64_t keys_beats; // for which they stay
} Overlay;

void overlay_add_key(Overlay *overlay, Key key);
void overlay_age(Overlay *overlay, int64_t beats);
