// A screen as a grid of glyphs and colours.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A number in xterm's palette of 256, or the terminal's own colour.
typedef int16_t Color;
enum { NO_COLOR = -1 };

enum {
    STYLE_BOLD = 1,
    STYLE_REVERSE = 2,
    STYLE_TEXT = 4, // does not show: it marks words and panels, which a slow link sends first
};

// It has no padding, so rows compare with memcmp.
typedef struct {
    uint32_t glyph; // a printable character, or 0 in the second column of a wide one
    uint32_t style;
    Color fore, back;
} Tile;

#define BLANK_TILE ((Tile){' ', 0, NO_COLOR, NO_COLOR})

static inline bool tile_equals(Tile a, Tile b) {
    return a.glyph == b.glyph && a.style == b.style && a.fore == b.fore && a.back == b.back;
}

// All zeros is an empty frame.
typedef struct Frame {
    int cols, rows;
    Tile *tiles;                // from the top left
    int cursor_col, cursor_row; // where the player is looking; the tiles already show the cursor
} Frame;

// Leaves it blank. False if memory ran out.
bool frame_resize(Frame *frame, int cols, int rows);
void frame_free(Frame *frame);

static inline Tile *frame_row(const Frame *frame, int row) {
    return frame->tiles + (long)row * frame->cols;
}

// UTF-8, a line for each row, without trailing spaces. The caller frees it; NULL without memory.
char *frame_text(const Frame *frame);
