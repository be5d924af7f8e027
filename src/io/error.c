#include "io/error.h"

#include <stdarg.h>
#include <stdio.h>

bool fail(Error *error, const char *format, ...) {
    Error worded; // an argument may be the old text
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(worded.text, sizeof worded.text, format, arguments);
    va_end(arguments);
    utf8_sanitize(worded.text);
    *error = worded;
    return false;
}

bool fail_at(Error *error, const char *file, long line, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    // A long name is cut so that the cause always fits.
    if (line) return fail(error, "%.250s:%ld: %s", file, line, cause.text);
    return fail(error, "%.250s: %s", file, cause.text);
}
