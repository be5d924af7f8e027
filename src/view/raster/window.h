// What surrounds the screen in a film: padding, a title bar, round corners and a margin.
#pragma once

#include "io/bitmap.h"
#include "io/film/style.h"

typedef struct {
    int offset; // into the bitmap's pixels
    Rgb color;
} CornerPixel;

// Set the fields up to `backdrop`, and leave the rest zero.
typedef struct {
    const FilmStyle *style;
    Theme theme;
    int padding;
    Rgb fill;        // of the margin
    Bitmap backdrop; // fills it instead, unless this is empty
    LIST(CornerPixel) corners;
} Window;

// How much wider and taller than its contents it is.
Point window_surround(const Window *window);
// Fills the bitmap, and gives the area that is left for contents. False if memory ran out.
bool window_draw(Window *window, const Bitmap *bitmap, Rect *inside);
// Call after drawing the contents, which may have reached into the corners.
void window_round_corners(const Window *window, const Bitmap *bitmap);
void window_free(Window *window);
