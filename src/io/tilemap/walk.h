// Walks JSON a value at a time. A whole tree from jansson takes ten times the size of its text,
// so the caller steps over the outer punctuation, and jansson reads only what lies between.
#pragma once

#include "io/text.h"

#include <jansson.h>

typedef struct {
    const Document *document;
    const char *at, *end;
    Error *error;
} JsonWalk;

bool walk_begin(JsonWalk *walk, const Document *document, Error *error);
// Steps over white space, and gives the character after it: NUL at the end.
char walk_peek(JsonWalk *walk);
// Steps over a mark if it comes next.
bool walk_take(JsonWalk *walk, char mark);
// The same, but its absence is an error.
bool walk_expect(JsonWalk *walk, char mark);
// The next value, of a megabyte at most, which the caller releases. NULL on failure.
json_t *walk_value(JsonWalk *walk);
// Fails at the line that the walk has reached.
bool walk_fail(const JsonWalk *walk, const char *format, ...) PRINTF_LIKE(2);
