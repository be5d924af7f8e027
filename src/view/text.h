// UTF-8 as columns of a screen.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t glyph;
    int cols; // 0 for a combining mark, which is left out
} TextChar;

// Steps over one character. What is broken, or could command a terminal, comes out as '?'.
TextChar text_next(const char **text, bool unicode);
// The width of the text before `end`, or of all of it if that is NULL.
int text_cols(const char *text, const char *end, bool unicode);
// Where a line that starts here should end: after a sentence that nearly fills it, or at a space.
const char *text_break(const char *text, int cols, bool unicode);
