// The control sequences by which terminals send keys: xterm's, rxvt's and kitty's.
#pragma once

#include "io/event.h"

enum { MAX_PARAMETERS = 3 };

// Such as "97:65;2:3". Each parameter may have a second part after a colon. Missing ones are 0.
typedef struct {
    int count;
    int first[MAX_PARAMETERS], second[MAX_PARAMETERS];
} ControlParameters;

ControlParameters control_parameters(const char *text);

typedef struct {
    Key key;
    int place;     // the same for a key's press and its release, whatever the modifiers
    bool released; // by kitty's protocol
} KeyReport;

// Of "ESC [" or "ESC O" (which is `introducer`), parameters and a final byte. False if that is no
// key, or one that the game has no name for.
bool key_report(char introducer, const ControlParameters *parameters, char final,
                KeyReport *report);
