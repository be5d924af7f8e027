// Softens a surface that is shown larger than one dot a cell: stairs become slopes, and flames and
// smoke lose their squares.
#pragma once

#include "view/surface.h"

enum { ENLARGE_UNIT = 256 }; // a dot's side, for offsets right and up from its middle

// Is a place within a dot on the stroke of its glyph, such as a machine's arrow?
bool enlarge_is_on_glyph(char glyph, Point offset);
// The texel at a place within a shown dot. It depends on the eight dots around it.
Texel enlarge_texel(const Surface *surface, Point dot, Point offset);
