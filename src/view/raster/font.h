// A font that fontconfig finds and FreeType draws. Other fonts supply the glyphs that it lacks.
#pragma once

#include "view/raster/glyph_mask.h"

#include <stdbool.h>

typedef struct Font Font;

// `families` are names between commas, best first, or "". NULL if the machine has no font.
Font *font_open(const char *families);
void font_close(Font *font);
const char *font_family(const Font *font);
// Is it one of those that were asked for?
bool font_is_as_asked(const Font *font);

// A character's width and height, as multiples of the font's size.
double font_advance(const Font *font);
double font_line(const Font *font);
// Draws in the middle of a clear mask, at a size in pixels.
void font_draw(Font *font, uint32_t glyph, double size, bool bold, const GlyphMask *mask);
