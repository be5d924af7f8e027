// A screen as a grid of glyphs and colours.
#pragma once

#include "io/rgb.h"

// The terminal's own colour, a number in xterm's palette of 256, or COLOR_RGB plus an Rgb.
typedef int32_t Color;
enum { NO_COLOR = -1, COLOR_RGB = 1 << 24 };

enum {
    STYLE_BOLD = 1,
    STYLE_REVERSE = 2,
    STYLE_TEXT = 4, // does not show: it marks words and panels, which a slow link sends first
    // A blank that shows its part of the frame's image. `back` is the mean colour of that part and
    // `fore` a checksum of it, so the tile changes whenever the image under it does.
    STYLE_IMAGE = 8,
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

// The world in the `pixels` mode, from the top left of the screen. Each character covers a whole
// number of dots, which a terminal stretches to the character's size.
typedef struct {
    int width, height;        // in dots; 0 if there is no image
    int dots_wide, dots_tall; // of one character
    Rgb *dots;                // top row first
} FrameImage;

// All zeros is an empty frame.
typedef struct Frame {
    int cols, rows;
    Tile *tiles;                // from the top left
    int cursor_col, cursor_row; // where the player is looking; the tiles already show the cursor
    bool fine_pointer;          // the mouse's place within a character matters
    bool key_releases;          // so does the release of a key
    unsigned key_needs;         // of the keys that are bound: see key_needs
    FrameImage image;
} Frame;

// Leaves it blank, with no image. False if memory ran out.
bool frame_resize(Frame *frame, int cols, int rows);
// Gives a frame that has none a black image, over all of it. False if memory ran out.
bool frame_add_image(Frame *frame, int dots_wide, int dots_tall);
// With its image, into memory of its own. False if that ran out, which leaves it empty.
bool frame_copy(Frame *to, const Frame *from);
void frame_free(Frame *frame);

static inline Tile *frame_row(const Frame *frame, int row) {
    return frame->tiles + (long)row * frame->cols;
}

// UTF-8, a line for each row, without trailing spaces. The caller frees it; NULL without memory.
char *frame_text(const Frame *frame);
