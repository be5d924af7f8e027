// What the characters of a drawing stand for: the materials' symbols, and the drawing's own legend.
#pragma once

#include "io/import.h"

enum { DRAWING_EIGHTH = AMOUNT_FULL / 8 }; // the water that a digit counts
enum { EMOJI_STYLE = 0xfe0f };             // follows some characters unseen, and is no cell

// In the order of Facing.
#define DRAWING_ARROWS ">^<v"

typedef struct {
    bool known, arrow;
    CellSpec spec;
} SymbolMeaning;

// Indexed by Unicode character, with no legend yet. NULL if memory ran out. End it with free.
SymbolMeaning *legend_new(const Materials *materials);
// Takes the "; X = name" lines at the top of a drawing, and leaves `lines` at its first row.
bool legend_read(SymbolMeaning *legend, const Materials *materials, const char *file, Lines *lines,
                 Error *error);
