// The patterns of Wait: POSIX extended expressions, with the Perl habits that VHS tapes have.
// They match bytes, whatever the locale, and ^ and $ match at each line.
#pragma once

#include "io/error.h"

typedef struct Pattern Pattern;

// NULL if it is wrong, or so large that it would take long to compile.
Pattern *pattern_new(const char *source, Error *error);
bool pattern_matches(const Pattern *pattern, const char *text);
void pattern_free(Pattern *pattern);
