// What the parts of the tape parser share.
#pragma once

#include "io/tape/scan.h"
#include "io/tape/tape.h"

// What lasts from one document of a tape to the next.
typedef struct TapeReading {
    int64_t typing_speed, wait_timeout;
    char *wait_pattern, *copied; // or NULL
    bool begun;                  // something has happened, so the start can no longer be set
    size_t bytes;
    int64_t actions;
    int repeats[TAPE_MAX_DEPTH], depth; // the count of each open Repeat
} TapeReading;

// One document.
typedef struct Parser {
    Tape *tape;
    TapeReading *reading;
    Scanner scanner;
    Error *error;
    const char *file;
    int line, variant; // of the command being read
    TapeLoader *loader;
    const struct Parser *sourced_by; // or NULL
    bool placed;                     // the error already says where it is
    int outer_repeats;               // those open where the document was sourced
    int repeat_lines[TAPE_MAX_DEPTH];
} Parser;

// Takes the step's text, even on failure.
bool parser_add(Parser *parser, Step step);
// The same, for a text that failed if it is NULL.
bool parser_add_text(Parser *parser, StepType type, char *text);
// A pattern that is known to compile, or NULL.
char *parser_pattern(Parser *parser);

bool parse_command(Parser *parser);
bool parse_set(Parser *parser);
bool parse_source(Parser *parser);
bool parse_repeat(Parser *parser);
bool parse_end_repeat(Parser *parser);
