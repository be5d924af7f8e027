// Finds the pixels of a GIF that need to be written again.
#pragma once

#include "io/bitmap.h"

// Pixels of one row that are to take one colour.
typedef struct {
    uint16_t x, y, length;
    Rgb color;
} PixelRun;

typedef struct {
    Bitmap shown;  // as a viewer has it; whoever writes the runs keeps it so
    Bitmap wanted; // the latest picture
    // For each chunk of a row: for how many frames `wanted` has not changed there, until it is
    // settled.
    uint8_t *ages;
    bool has_shown;
    LIST(PixelRun) runs; // in the order of the picture
} GifChanges;

// False if memory ran out. Free it either way.
bool gif_changes_init(GifChanges *changes, const Bitmap *first);
void gif_changes_free(GifChanges *changes);
bool gif_changes_differ(const GifChanges *changes, const Bitmap *next);
void gif_changes_want(GifChanges *changes, const Bitmap *next);
// Lists the runs. Where the picture is changing, an error within the tolerance is left. Where it
// has come to rest, or with a tolerance of 0 everywhere, only an invisible one is. False if memory
// ran out.
bool gif_changes_find(GifChanges *changes, int tolerance);
