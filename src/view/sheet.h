// Text and boxes on a frame. Whatever falls outside the frame is dropped.
#pragma once

#include "view/inks.h"

typedef struct {
    Frame *frame;
    Inks *inks;
} Sheet;

typedef enum {
    PEN_PLAIN,
    PEN_DIM,
    PEN_STRONG,
    PEN_ACCENT,
    PEN_CHOSEN,
    PEN_FLAG,
    PEN_ERROR,
    PEN_FAINT, // alone, it has no background
} Pen;

// A blank tile in a pen's colours: what the calls below take as `ink`.
Tile sheet_ink(const Sheet *sheet, Pen pen);
// The same, in a material's colour.
Tile sheet_material_ink(const Sheet *sheet, Kind kind);

Tile sheet_get(const Sheet *sheet, int col, int row);
void sheet_put(const Sheet *sheet, int col, int row, Tile ink, uint32_t glyph);
void sheet_fill(const Sheet *sheet, Box box, Tile ink, uint32_t glyph);
// A blank panel with a border, and a title on that.
void sheet_panel(const Sheet *sheet, Box box, const char *title);

int sheet_cols(const Sheet *sheet, const char *text);
// Writes what fits on the first row of a box, and returns the rest of the box.
Box sheet_text(const Sheet *sheet, Box box, Tile ink, const char *text);
// Breaks text into the rows of a box. Returns how many rows all of it would take.
int sheet_wrap(const Sheet *sheet, Box box, Tile ink, const char *text);

// A box less so many columns at its left.
Box box_after(Box box, int cols);
// A box less so many characters on each side.
Box box_inset(Box box, int cols, int rows);
