// asciicast version 2. It holds no date, so the same frames give the same file.
#pragma once

#include "io/theme.h"

#include <stdbool.h>
#include <stdio.h>

// Each is false if memory ran out. The stream reports its own failures.
// The theme may be NULL.
bool cast_write_header(FILE *stream, int cols, int rows, const Theme *theme);
bool cast_write_output(FILE *stream, double seconds, const char *bytes, size_t size);
void cast_write_resize(FILE *stream, double seconds, int cols, int rows);
