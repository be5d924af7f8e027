// Cuts a tape into words, texts, numbers and times. An error holds the cause alone.
#pragma once

#include "io/text.h"

#include <stdint.h>

typedef struct {
    Lines lines;
    const char *at, *end; // what is left of the line
    Error *error;
} TapeScanner;

// Cut short if it is longer, and then it matches nothing.
typedef struct {
    char text[64];
} TapeWord;

// The next character of this line after any blanks, or 0 at its end or at a comment.
char scan_peek(TapeScanner *scanner);
bool scan_take(TapeScanner *scanner, char character);
// Goes on to the next command, on this line or a later one. False at the end of the tape.
bool scan_next(TapeScanner *scanner);
// Up to a blank, quote, comment or '@', unless that is the key of a chord such as Ctrl+@.
TapeWord scan_word(TapeScanner *scanner);
bool scan_at_quote(TapeScanner *scanner);
bool scan_at_number(TapeScanner *scanner);

bool scan_int(TapeScanner *scanner, int least, int most, int *value);
bool scan_time(TapeScanner *scanner, int64_t *time);
// An optional "@TIME".
bool scan_pace(TapeScanner *scanner, int64_t *time);

// The caller frees what these give. Each gives NULL on failure.

// A text in quotes, or a bare one up to the next blank.
char *scan_text(TapeScanner *scanner);
// The text between two slashes, in which "\/" does not end it.
char *scan_pattern(TapeScanner *scanner);
// The lines that follow and begin with '|', without that and one space.
char *scan_block(TapeScanner *scanner);

// Passes over "{...}", which may span lines.
bool scan_braces(TapeScanner *scanner);
