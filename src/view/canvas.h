// Text and boxes on a frame. Whatever falls outside the frame is dropped.
#pragma once

#include "view/inks.h"

typedef struct {
    Frame *frame;
    Inks *inks;
} Canvas;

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
Tile canvas_ink(const Canvas *canvas, Pen pen);
// The same, in a material's colour.
Tile canvas_material_ink(const Canvas *canvas, Kind kind);

Tile canvas_get(const Canvas *canvas, int col, int row);
void canvas_put(const Canvas *canvas, int col, int row, Tile ink, uint32_t glyph);
void canvas_fill(const Canvas *canvas, Box box, Tile ink, uint32_t glyph);
// A blank panel with a border, and a title on that.
void canvas_panel(const Canvas *canvas, Box box, const char *title);

int canvas_cols(const Canvas *canvas, const char *text);
// Writes what fits on the first row of a box, and returns the rest of the box.
Box canvas_text(const Canvas *canvas, Box box, Tile ink, const char *text);
// Breaks text into the rows of a box. Returns how many rows all of it would take.
int canvas_wrap(const Canvas *canvas, Box box, Tile ink, const char *text);

// A box less so many columns at its left.
Box box_after(Box box, int cols);
// A box less so many characters on each side.
Box box_inset(Box box, int cols, int rows);
