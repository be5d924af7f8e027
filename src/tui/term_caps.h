// What the terminal can do: first by terminfo and the environment, then by its own answers.
//
// Some terminals print a query that they do not know. So it asks in two rounds: who the terminal
// is, and then, only of one that is known to skip strange sequences, what it supports.
#pragma once

#include "io/error.h"
#include "tui/buffer.h"
#include "tui/terminfo.h"
#include "view/display.h"

typedef enum { COLORS_AUTO, COLORS_NONE, COLORS_16, COLORS_256, COLORS_TRUE } ColorChoice;
typedef enum { GRAPHICS_NONE, GRAPHICS_SIXEL, GRAPHICS_KITTY } GraphicsProtocol;
typedef enum { ASKING_NAME, ASKING_FEATURES, ASKING_DONE } QueryRound;

typedef struct {
    ColorChoice choice;
    Terminfo terminfo;
    Display display; // but for `limited` and PIXELS_TOO_SLOW, which are the link's affair
    QueryRound round;
    bool multiplexed, skips_unknown;

    bool synchronizes;   // it can hold back a frame until it is whole
    bool pixel_mouse;    // it can report the mouse in pixels
    bool kitty_keyboard; // it can report every chord, and releases
    bool xterm_keyboard; // it can report every chord, by modifyOtherKeys
    GraphicsProtocol graphics;
    bool edits_images; // by kitty's protocol, it can replace part of an image
    int sixel_colors;
    bool tells_cell_size;
} TermCaps;

// False if the terminal cannot be played on.
bool term_caps_init(TermCaps *caps, ColorChoice choice, Error *error);
// Each of these adds the queries that are now due. The first two return whether those end in
// ASK_IDENTITY. A reply is a whole sequence, less its first Escape and any string terminator.
bool term_caps_ask(TermCaps *caps, Buffer *queries);
bool term_caps_take_reply(TermCaps *caps, const char *reply, Buffer *queries);
// With a character's size in pixels as the line discipline has it, or 0.
void term_caps_resized(TermCaps *caps, int cell_width, int cell_height, Buffer *queries);
