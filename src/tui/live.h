// Play on the terminal.
#pragma once

#include "io/error.h"

typedef struct Run Run;

typedef enum { COLORS_AUTO, COLORS_NONE, COLORS_16, COLORS_256 } ColorChoice;

typedef struct {
    ColorChoice colors;
    int fps;        // most frames a second; 0 for the default
    long bandwidth; // most bytes a second; 0 to find the link's pace alone
} LiveOptions;

typedef struct Live Live;

// Finds the terminal and its size, and leaves it as it is. Keys come from /dev/tty when standard
// input is not the terminal, and frames go there when standard output is not. NULL on failure.
Live *live_open(const LiveOptions *options, Error *error);
void live_size(const Live *live, int *cols, int *rows);
// Has what arrives on a pipe or file count as typed keys, beside the terminal's own.
void live_add_keys(Live *live, int fd);

// Takes the screen, plays until the run ends, a signal ends it or the terminal goes away, and
// gives the screen back.
bool live_play(Live *live, Run *run, Error *error);

// Call it last, once work is kept and outputs are written: if a signal ended the play, the process
// now dies of it, as its parent expects. Takes NULL.
void live_close(Live *live);
