// Numbers and sizes as options and tapes write them. Each error says what would do.
#pragma once

#include "io/error.h"

#include <stdint.h>

enum { SCREEN_MAX_COLS = 2000, SCREEN_MAX_ROWS = 1000, MAX_TICK_RATE = 100000 };

bool parse_whole(const char *text, uint64_t least, uint64_t most, uint64_t *value, Error *error);
bool parse_int(const char *text, int least, int most, int *value, Error *error);
// Such as "2", "0.5" or ".5": no sign and no exponent. Gives what follows it, or NULL.
const char *parse_decimal(const char *text, double *value);
// Such as "80x24".
bool parse_screen(const char *text, int *cols, int *rows, Error *error);
bool parse_world_size(const char *text, int *width, int *height, Error *error);
