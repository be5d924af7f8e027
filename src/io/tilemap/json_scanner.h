// Reads JSON a value at a time. A whole tree from jansson takes ten times the size of its text,
// so the caller steps over the outer punctuation, and jansson reads only what lies between.
#pragma once

#include "io/text.h"

#include <jansson.h>

typedef struct {
    const Document *document;
    const char *at, *end;
    Error *error;
} JsonScanner;

bool json_scan_begin(JsonScanner *scanner, const Document *document, Error *error);
// Steps over white space, and gives the character after it: NUL at the end.
char json_scan_peek(JsonScanner *scanner);
// Steps over a mark if it comes next.
bool json_scan_take(JsonScanner *scanner, char mark);
// The same, but its absence is an error.
bool json_scan_expect(JsonScanner *scanner, char mark);
// The next value, of a megabyte at most, which the caller releases. NULL on failure.
json_t *json_scan_value(JsonScanner *scanner);
// Fails at the line that the scanner has reached.
bool json_scan_fail(const JsonScanner *scanner, const char *format, ...) PRINTF_LIKE(2);
