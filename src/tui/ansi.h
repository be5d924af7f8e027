// The shortest ANSI sequences that move the cursor and set colours.
#pragma once

#include "view/frame.h"

enum { ANSI_MOST_BYTES = 64 }; // that any one function writes

typedef struct {
    int col, row; // from 0; the column is -1 if the place is not known
} CursorPosition;

// Each writes at `end`, and returns the new end.

// "ESC [", the count unless it is 1, and the final letter.
char *ansi_counted(char *end, int count, char final);
// `raw`: a line feed moves straight down, as the line discipline adds no carriage return.
char *ansi_move(char *end, CursorPosition from, CursorPosition to, bool raw);
// From the colours and style of one tile to those of another.
char *ansi_attributes(char *end, Tile from, Tile to);
