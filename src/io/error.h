// A failure, worded for the user.
#pragma once

#include "io/utf8.h"

#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

// One line that is safe to show: control characters and broken UTF-8 have become '?'.
typedef struct {
    char text[512];
} Error;

// Both return false, so that a caller can `return fail(...)`.
bool fail(Error *error, const char *format, ...) PRINTF_LIKE(2);
// "FILE:LINE: cause", or "FILE: cause" when the line is 0.
bool fail_at(Error *error, const char *file, long line, const char *format, ...) PRINTF_LIKE(4);
