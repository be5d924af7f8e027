// Turns the options into a game, and a tape to play on it.
#pragma once

#include "cli/options.h"
#include "io/formats.h"
#include "script/recorder.h"
#include "script/run.h"

// All zeros is fit to be freed.
typedef struct {
    Options options; // with what the tape sets, where the command line does not
    bool taped;
    Tape tape;
    Materials materials;
    const Step *world; // the tape's own, if it is the one to start from
    Puzzle *puzzle;    // until a player takes it; or NULL
    Origin origin;
    OptionSize film_size; // of the screen that is filmed; 0 for the game's own
    bool knows_support;   // the terminal has said which modes it can show
    GlyphSupport support;
    Format input_format; // of FILE
} Start;

// Reads and checks the tape and the materials, which need no terminal. Free it either way.
bool start_prepare(Start *start, const Options *options, Error *error);
// `screen` is the terminal's, which a tape overrides. NULL on failure.
Player *start_player(Start *start, OptionSize screen, Error *error);
// That of a tape, or of a headless run.
OptionSize start_tape_screen(const Start *start);
void start_free(Start *start);
