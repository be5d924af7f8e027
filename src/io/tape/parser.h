// The state of the tape parser, and how it adds steps within the limits.
#pragma once

#include "io/tape/scan.h"
#include "io/tape/steps.h"

// What lasts from one document of a tape to the next.
typedef struct TapeParseState {
    int64_t typing_speed, wait_timeout;
    char *wait_pattern, *copied; // or NULL
    bool begun;                  // something has happened, so the start can no longer be set
    double speed;                // of playback
    bool hidden;
    size_t bytes;
    int64_t actions;
    int repeats[TAPE_MAX_DEPTH], depth; // the count of each open Repeat
} TapeParseState;

// One document.
typedef struct TapeParser {
    Tape *tape;
    TapeParseState *state;
    TapeScanner scanner;
    Error *error;
    const char *file;
    int line, variant; // of the command being read
    TapeLoader *loader;
    // Reads the document that a Source command names.
    bool (*parse_source)(struct TapeParser *parser);
    const struct TapeParser *sourced_by; // or NULL
    bool placed;                         // the error already says where it is
    int outer_repeats;                   // those open where the document was sourced
    int repeat_lines[TAPE_MAX_DEPTH];
} TapeParser;

// Takes the step's text, even on failure.
bool parser_add(TapeParser *parser, Step step);
// The same, for a text that failed if it is NULL.
bool parser_add_text(TapeParser *parser, StepType type, char *text);
// A pattern that is known to compile, or NULL.
char *parser_pattern(TapeParser *parser);

bool parse_repeat(TapeParser *parser);
bool parse_end_repeat(TapeParser *parser);
