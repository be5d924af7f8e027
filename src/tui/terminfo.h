// What curses' database says of a kind of terminal.
#pragma once

#include <stdbool.h>

enum { SEQUENCE_SIZE = 128 };

typedef struct {
    bool moves_cursor;
    bool ansi;           // it reads ANSI sequences, so it skips those that it does not know
    int colors;          // 0, 8, 16, 256 or TRUE_COLORS
    bool erases_chars;   // it has ECH
    bool erases_colored; // erasing leaves the current background, not the default one
    bool repeats;        // it has REP
    bool wraps_at_once;  // so a character in the bottom right corner would scroll the screen
    char opening[SEQUENCE_SIZE], closing[SEQUENCE_SIZE]; // these take the screen and give it back
} Terminfo;

// False if the database lacks that name.
bool terminfo_read(Terminfo *terminfo, const char *name);
