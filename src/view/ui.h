// Text and boxes on a frame. Whatever falls outside the frame is dropped.
#pragma once

#include "core/scree.h"
#include "player/box.h"
#include "view/display.h"
#include "view/frame.h"

typedef struct {
    Frame *frame;
    Display display;
    Glyphs glyphs;              // as shown; only `ascii` keeps borders to ASCII
    const Materials *materials; // of the world
    const char *pace;           // as Overlay has it; or NULL
    bool clip;                  // likewise
} Ui;

typedef enum {
    TEXT_PLAIN,
    TEXT_DIM,
    TEXT_STRONG,
    TEXT_ACCENT,
    TEXT_CHOSEN,
    TEXT_FLAG,
    TEXT_ERROR,
    TEXT_FAINT, // alone, it has no background
} TextRole;

// A blank tile in the colours of a kind of text: what the calls below take as `base`.
Tile ui_style(const Ui *ui, TextRole role);
// The same, in a material's colour.
Tile ui_material_style(const Ui *ui, Kind kind);
// A character full of a material.
Tile ui_material_sample(const Ui *ui, Kind kind);

Tile ui_get(const Ui *ui, int col, int row);
void ui_put(const Ui *ui, int col, int row, Tile base, uint32_t glyph);
void ui_fill(const Ui *ui, Box box, Tile base, uint32_t glyph);
// A blank panel with a border, and a title on that.
void ui_panel(const Ui *ui, Box box, const char *title);

int ui_cols(const Ui *ui, const char *text);
// Writes what fits on the first row of a box, and returns the rest of the box.
Box ui_text(const Ui *ui, Box box, Tile base, const char *text);
// Breaks text into the rows of a box. Returns how many rows all of it would take.
int ui_wrap(const Ui *ui, Box box, Tile base, const char *text);

// A box less so many columns at its left.
Box box_after(Box box, int cols);
// A box less so many characters on each side.
Box box_inset(Box box, int cols, int rows);
