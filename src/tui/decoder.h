// Bytes from a terminal -> events and replies. It reads no clock and no file, and a
// sequence may be split anywhere. Curses' own decoder is not used: it drops mouse reports in a
// burst, knows their long form under few TERMs, and turns a delayed piece of one into keys.
#pragma once

#include "io/event.h"
#include "tui/key_codes.h"

#include <stddef.h>

typedef enum {
    INPUT_EVENT,
    INPUT_FOCUS,    // the window has come to the front
    INPUT_STATUS,   // the reply to ASK_STATUS
    INPUT_IDENTITY, // to ASK_IDENTITY
    INPUT_REPLY,    // to any other query
} InputType;

typedef struct {
    InputType type;
    Event event;
    const char *reply; // the whole sequence, less its first Escape and any string terminator
} TerminalInput;

enum { MAX_HELD_KEYS = 8 };

// Set the first two fields, and leave the rest zero.
typedef struct {
    void (*take)(void *context, TerminalInput input);
    void *context;
    // These may be set at any time.
    int cell_width, cell_height; // in pixels
    bool no_strings_due; // no awaited reply is a string, whose start looks like Alt and a key

    // The terminal's last word on its modes, which holds for all that it sends afterwards.
    bool pixel_mouse, releases;

    char held[80]; // an unfinished sequence or character
    int length;
    bool escape_given; // its first byte was alone for so long that it has passed as the Escape key
    bool alt;          // an Escape came just before it
    bool pasting, paste_stalled;
    bool after_return;
    Event pointer; // the last press or move; its button is BUTTON_NONE once released
    KeyReport down[MAX_HELD_KEYS];
    int down_count;
} Decoder;

void decoder_feed(Decoder *decoder, const char *bytes, size_t size);
// After how many seconds without a byte to call decoder_expire. INFINITY if there is no need.
double decoder_timeout(const Decoder *decoder);
// Settles what only silence can tell, such as the Escape key from the start of a sequence.
void decoder_expire(Decoder *decoder);
// Input is about to be missed: releases the button and the keys, and drops whatever is unfinished.
void decoder_reset(Decoder *decoder);
