// Bytes from a terminal -> events and replies. It reads no clock and no file, and a
// sequence may be split anywhere. Curses' own decoder is not used: it drops mouse reports in a
// burst, knows their long form under few TERMs, and turns a delayed piece of one into keys.
#pragma once

#include "io/event.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    INPUT_EVENT,
    INPUT_INTERRUPT, // Ctrl-C
    INPUT_SUSPEND,   // Ctrl-Z
    INPUT_STATUS,    // the reply to ASK_STATUS
    INPUT_IDENTITY,  // to ASK_IDENTITY
    INPUT_DARK,      // to ASK_BACKGROUND, either of these
    INPUT_LIGHT,
    INPUT_PALETTE, // to ASK_PALETTE, from a terminal that has 256 colours
} InputType;

#define ASK_STATUS "\033[5n"
#define ASK_IDENTITY "\033[c"
#define ASK_BACKGROUND "\033]11;?\033\\"
#define ASK_PALETTE "\033]4;255;?\033\\"

typedef struct {
    InputType type;
    Event event;
} TerminalInput;

// Set `take` and `context`, and leave the rest zero.
typedef struct {
    void (*take)(void *context, TerminalInput input);
    void *context;

    char held[80]; // an unfinished sequence or character
    int length;
    bool escape_given; // its first byte was alone for so long that it has passed as the Escape key
    bool pasting, paste_stalled;
    bool after_return;
    Event pointer; // the last press or move; its button is BUTTON_NONE once released
} Decoder;

void decoder_feed(Decoder *decoder, const char *bytes, size_t size);
// After how many seconds without a byte to call decoder_expire. INFINITY if there is no need.
double decoder_timeout(const Decoder *decoder);
// Settles what only silence can tell, such as the Escape key from the start of a sequence.
void decoder_expire(Decoder *decoder);
// Input is about to be missed: ends the stroke, and drops whatever is unfinished.
void decoder_reset(Decoder *decoder);
