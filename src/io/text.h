// Bytes in memory, and the lines of a text as people save it.
#pragma once

#include "io/error.h"

#include <stddef.h>

// What every parser takes. The bytes need not end in a NUL.
typedef struct {
    const char *name; // for messages
    const char *bytes;
    size_t size;
} Document;

// Without its ending and its trailing blanks. It points into the document: no NUL ends it.
typedef struct {
    const char *text;
    size_t length;
} Line;

typedef struct {
    const char *at, *end;
    long number; // of the line last given, from 1
} Lines;

// Does it hold a NUL, without being UTF-16?
bool text_is_binary(const Document *document);

// Steps over a byte-order mark. Fails on what is not text, such as UTF-16 or a NUL.
bool lines_begin(Lines *lines, const Document *document, Error *error);
// LF, CRLF and CR each end a line. False when none is left.
bool lines_next(Lines *lines, Line *line);
bool line_equals(Line one, Line other);

size_t text_wide_blank(const char *at, const char *end);

// The length of the blank at `at`, of any kind, or 0.
static inline size_t text_blank(const char *at, const char *end) {
    if (at == end || (*at > ' ' && *at < 0x7f)) return 0;
    return *at == ' ' ? 1 : text_wide_blank(at, end);
}

static inline const char *text_skip_blanks(const char *at, const char *end) {
    for (size_t length; (length = text_blank(at, end));) at += length;
    return at;
}

// Turns each blank into a space, or drops it if it has no width.
void text_plain_blanks(char *text);

// Reads yes or no, in any of the usual words. False if it is none of them.
bool text_read_flag(const char *word, bool *flag);

// Ends *rest at its first separator, and returns that field. *rest moves past it, or becomes NULL
// after the last field. It is BSD's strsep, which POSIX lacks.
char *text_split(char **rest, const char *separators);
// As strstr, but ASCII letters match in either case.
const char *text_find_any_case(const char *text, const char *wanted);
