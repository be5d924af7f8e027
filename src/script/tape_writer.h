// Writes a tape as a person would: a line for each thing done, with the pause after it, and a run
// of evenly spaced keys as one command. A file holds a whole tape after each call.
#pragma once

#include "io/error.h"
#include "io/event.h"

#include <stdio.h>

enum { TAPE_WRITER_KEYS = 60 };

typedef struct {
    FILE *file;
    const char *name;
    bool rewritable; // so the unfinished line can be written, and written again
    bool flushes;    // after every call
    int failure;     // the first errno

    uint64_t beat;  // up to which time is written, or held in the keys below
    bool line_open; // the last line still lacks its pause and its end
    Key keys[TAPE_WRITER_KEYS];
    int count;    // of keys held back; past TAPE_WRITER_KEYS they are all alike
    uint64_t gap; // beats between them
    bool pasted;
    long size; // of the file, with the unfinished line
} TapeWriter;

bool tape_writer_open(TapeWriter *writer, const char *path, bool flushes, Error *error);
void tape_writer_key(TapeWriter *writer, uint64_t beat, Key key, bool pasted);
// Types a text evenly over the time that has passed since the last thing written.
void tape_writer_type(TapeWriter *writer, uint64_t beat, const char *text);
// Starts a line, which the caller writes to the stream given, without its end.
FILE *tape_writer_line(TapeWriter *writer, uint64_t beat);
// The same for whole lines, each with its end.
FILE *tape_writer_lines(TapeWriter *writer, uint64_t beat);
// False if the text holds all three kinds of quote.
bool tape_writer_can_quote(const char *text);
void tape_writer_quote(FILE *stream, const char *text);

// Makes the file a tape that lasts until this beat. False if a write has failed.
bool tape_writer_sync(TapeWriter *writer, uint64_t beat, Error *error);
bool tape_writer_close(TapeWriter *writer, uint64_t beat, Error *error);
