// Which small rectangles of a picture need work, so that the cost of a frame follows what changed.
#pragma once

#include "core/scree.h"

enum { PATCH_WIDTH = 8, PATCH_HEIGHT = 4 }; // in dots

enum {
    PATCH_NEW_DOTS = 1, // its dots have changed, and with them perhaps the light
    PATCH_STALE = 2,    // its colours must be worked out again
    PATCH_CHANGED = 4,  // the last update changed a colour in it
};

// Rows count up from the bottom.
typedef struct {
    int cols, rows;
    uint8_t *flags;
} Patches;

// Flags each patch that holds any of these dots, which may reach outside.
static inline void patches_flag(Patches *patches, Rect dots, uint8_t flag) {
    const int right = min_int(div_up(dots.x + dots.width, PATCH_WIDTH), patches->cols);
    const int top = min_int(div_up(dots.y + dots.height, PATCH_HEIGHT), patches->rows);
    for (int row = max_int(dots.y, 0) / PATCH_HEIGHT; row < top; row++)
        for (int col = max_int(dots.x, 0) / PATCH_WIDTH; col < right; col++)
            patches->flags[row * patches->cols + col] |= flag;
}
