// Writes a tape as a person would: a line for each thing done, with the pause after it, and a run
// of evenly spaced keys as one command. A file holds a whole tape after each call.
#pragma once

#include "io/error.h"
#include "io/event.h"

#include <stdio.h>

enum { SCRIBE_KEYS = 60 };

typedef struct {
    FILE *file;
    const char *name;
    bool rewritable; // so the unfinished line can be written, and written again
    bool flushes;    // after every call
    int failure;     // the first errno

    uint64_t beat;  // up to which time is written, or held in the keys below
    bool line_open; // the last line still lacks its pause and its end
    Key keys[SCRIBE_KEYS];
    int count;    // of keys held back; past SCRIBE_KEYS they are all alike
    uint64_t gap; // beats between them
    bool pasted;
    long size; // of the file, with the unfinished line
} Scribe;

bool scribe_open(Scribe *scribe, const char *path, bool flushes, Error *error);
void scribe_key(Scribe *scribe, uint64_t beat, Key key, bool pasted);
// Types a text evenly over the time that has passed since the last thing written.
void scribe_type(Scribe *scribe, uint64_t beat, const char *text);
// Starts a line, which the caller writes to the stream given, without its end.
FILE *scribe_line(Scribe *scribe, uint64_t beat);
// The same for whole lines, each with its end.
FILE *scribe_lines(Scribe *scribe, uint64_t beat);
// False if the text holds all three kinds of quote.
bool scribe_can_quote(const char *text);
void scribe_quote(FILE *stream, const char *text);

// Makes the file a tape that lasts until this beat. False if a write has failed.
bool scribe_sync(Scribe *scribe, uint64_t beat, Error *error);
bool scribe_close(Scribe *scribe, uint64_t beat, Error *error);
