// What a viewer sees of a tape, over the player's screen: its keys and its pointer.
#pragma once

#include "io/event.h"
#include "player/camera.h"
#include "player/player.h"
#include "room/clock.h"

#include <stdbool.h>

// The camera has jumped, and the picture is on its way there.
typedef struct {
    Camera from;
    int64_t beats, left;
} Glide;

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
    char pace[40];      // for the status line, when the world is slower than it should be; or empty
    Glide glide;
    bool clip; // only the world and the status line show, with no sign of a rewind
} Overlay;

// The mode in which the viewer sees a player.
Glyphs overlay_glyphs(const Overlay *overlay, const Player *player);
void overlay_add_key(Overlay *overlay, Key key);
// `rate` is in ticks a second, or 0 if the world keeps up. Only a live screen has this.
void overlay_show_pace(Overlay *overlay, TickWork work, double rate);
void overlay_glide(Overlay *overlay, const Camera *from, int64_t beats);
void overlay_age(Overlay *overlay, int64_t beats);
