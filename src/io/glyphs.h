// The modes in which a world is drawn, and the file that remembers the last one chosen.
#pragma once

#include <stdbool.h>

typedef enum { GLYPHS_ASCII, GLYPHS_BLOCKS, GLYPHS_FINE, GLYPHS_PIXELS } Glyphs;

// Ends in NULL.
extern const char *const glyphs_names[];

// By name in any letter case.
bool glyphs_find(const char *name, Glyphs *glyphs);

// Nothing is lost but a preference, so a failure is not reported.
void glyphs_remember(Glyphs glyphs);
// False if none is remembered, or if the file `settings`, unless NULL, has been changed since.
bool glyphs_recall(const char *settings, Glyphs *glyphs);
