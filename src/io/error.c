#include "io/error.h"

#include <stdarg.h>
#include <stdio.h>

// The length of the printable UTF-8 character at `at`, or 0.
static int printable_length(const unsigned char *at) {
    if (at[0] < 0x80) return at[0] >= ' ' && at[0] != 0x7f;
    const int length = at[0] < 0xc2   ? 0
                       : at[0] < 0xe0 ? 2
                       : at[0] < 0xf0 ? 3
                       : at[0] < 0xf5 ? 4
                                      : 0;
    for (int i = 1; i < length; i++)
        if ((at[i] & 0xc0) != 0x80) return 0;
    const bool control_or_overlong =
        ((at[0] == 0xc2 || at[0] == 0xe0) && at[1] < 0xa0) || (at[0] == 0xf0 && at[1] < 0x90);
    return control_or_overlong ? 0 : length;
}

void make_printable(char *text) {
    while (*text) {
        const int length = printable_length((const unsigned char *)text);
        if (!length) *text = '?';
        text += length ? length : 1;
    }
}

bool fail(Error *error, const char *format, ...) {
    Error worded; // an argument may be the old text
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(worded.text, sizeof worded.text, format, arguments);
    va_end(arguments);
    make_printable(worded.text);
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
