// The size of a film's letters, and how many of them it shows.
#pragma once

#include "core/scree.h"
#include "io/film/style.h"
#include "view/raster/font.h"

typedef struct {
    double font_size;
    Point cell;       // in pixels
    Point characters; // fewer than the screen's own only if even the smallest do not fit
} GridLayout;

// Fits a screen into an area, whose sides are 0 where it may be any size. A FontSize that leaves
// room gives more characters, as in a terminal. One that is too large is made smaller.
GridLayout grid_layout(const Font *font, const FilmStyle *style, Point screen, Point area);
