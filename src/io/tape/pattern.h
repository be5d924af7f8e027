// The patterns of Wait: PCRE2's syntax, which covers VHS's. ^ and $ match at each line.
#pragma once

#include "io/error.h"

typedef struct Pattern Pattern;

// NULL if it is wrong or too large.
Pattern *pattern_new(const char *source, Error *error);
bool pattern_matches(const Pattern *pattern, const char *text);
void pattern_free(Pattern *pattern);
