// Softens a surface that is shown larger than one dot a cell: stairs become slopes, and flames and
// smoke lose their squares.
#pragma once

#include "view/surface.h"

enum { ENLARGE_UNIT = 256 }; // a dot's side, for offsets right and up from its middle

// Is a place within a dot on the stroke of its glyph, such as a machine's arrow?
bool enlarge_is_on_glyph(char glyph, Point offset);
// One column or row of a screen's dots.
typedef struct {
    int dot;          // of the surface, or -1 outside the world
    int index, count; // it is this one, from the left or the bottom, of so many that show that dot
    int offset;       // from the middle of that dot
} ScreenLine;

// Fills in `count` texels of a row, which are all within the world. Each depends on the eight dots
// around its own.
void enlarge_row(const Surface *surface, ScreenLine row, const ScreenLine *columns, int count,
                 Texel *texels);
