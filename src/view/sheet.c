#include "view/sheet.h"

#include "view/text.h"

#include <string.h>

Tile sheet_ink(const Sheet *sheet, Pen pen) {
    enum { N = NO_COLOR, B = STYLE_BOLD, R = STYLE_REVERSE };
    enum { DARK, LIGHT, BASIC, BARE, THEMES };
    static const struct {
        Color fore, back;
        uint8_t style;
    } pens[][THEMES] = {
        [PEN_PLAIN] = {{252, 235, 0}, {236, 254, 0}, {N, N, 0}, {N, N, 0}},
        [PEN_DIM] = {{245, 235, 0}, {242, 254, 0}, {N, N, 0}, {N, N, 0}},
        [PEN_STRONG] = {{231, 235, B}, {16, 254, B}, {N, N, B}, {N, N, B}},
        [PEN_ACCENT] = {{221, 235, 0}, {130, 254, 0}, {6, N, 0}, {N, N, B}},
        [PEN_CHOSEN] = {{231, 240, B}, {16, 249, B}, {N, N, R}, {N, N, R}},
        [PEN_FLAG] = {{16, 221, 0}, {16, 221, 0}, {0, 3, 0}, {N, N, R}},
        [PEN_ERROR] = {{231, 124, 0}, {231, 124, 0}, {7, 1, B}, {N, N, R}},
        [PEN_FAINT] = {{243, N, 0}, {245, N, 0}, {N, N, 0}, {N, N, 0}},
    };
    const Look look = sheet->inks->look;
    const int theme = look.colors == 256 ? (look.light ? LIGHT : DARK) : look.colors ? BASIC : BARE;
    return (Tile){' ', pens[pen][theme].style | STYLE_TEXT, pens[pen][theme].fore,
                  pens[pen][theme].back};
}

Tile sheet_material_ink(const Sheet *sheet, Kind kind) {
    Tile ink = sheet_ink(sheet, PEN_PLAIN);
    if (kind == KIND_AIR) return ink;
    const Swatch swatch = inks_swatch(sheet->inks, kind, TONE_NAME);
    ink.fore = swatch.fore;
    ink.style |= swatch.style;
    return ink;
}

static bool is_inside(const Frame *frame, int col, int row) {
    return col >= 0 && col < frame->cols && row >= 0 && row < frame->rows;
}

Tile sheet_get(const Sheet *sheet, int col, int row) {
    return is_inside(sheet->frame, col, row) ? frame_row(sheet->frame, row)[col] : BLANK_TILE;
}

void sheet_put(const Sheet *sheet, int col, int row, Tile ink, uint32_t glyph) {
    if (!is_inside(sheet->frame, col, row)) return;
    Tile *tile = frame_row(sheet->frame, row) + col;
    // Half of a wide character cannot be shown.
    if (!tile->glyph) tile[-1].glyph = ' ';
    if (col + 1 < sheet->frame->cols && !tile[1].glyph) tile[1].glyph = ' ';
    *tile = ink;
    tile->glyph = glyph;
}

void sheet_fill(const Sheet *sheet, Box box, Tile ink, uint32_t glyph) {
    for (int row = box.row; row < box.row + box.rows; row++)
        for (int col = box.col; col < box.col + box.cols; col++)
            sheet_put(sheet, col, row, ink, glyph);
}

void sheet_panel(const Sheet *sheet, Box box, const char *title) {
    static const uint32_t ascii[] = U"-|++++", lines[] = U"\u2500\u2502\u256d\u256e\u2570\u256f";
    const uint32_t *glyphs = sheet->inks->blocks ? lines : ascii;
    const Tile ink = sheet_ink(sheet, PEN_DIM), strong = sheet_ink(sheet, PEN_STRONG);
    if (box.cols <= 0 || box.rows <= 0) return;
    sheet_fill(sheet, box, ink, glyphs[0]);
    sheet_fill(sheet, box_inset(box, 0, 1), ink, glyphs[1]);
    sheet_fill(sheet, box_inset(box, 1, 1), ink, ' ');
    for (int corner = 0; corner < 4; corner++)
        sheet_put(sheet, box.col + corner % 2 * (box.cols - 1),
                  box.row + corner / 2 * (box.rows - 1), ink, glyphs[2 + corner]);
    if (!*title) return;
    const Box top = sheet_text(sheet, box_inset(box, 2, 0), strong, " ");
    sheet_text(sheet, sheet_text(sheet, top, strong, title), strong, " ");
}

int sheet_cols(const Sheet *sheet, const char *text) {
    return text_cols(text, NULL, sheet->inks->look.unicode);
}

static Box write_up_to(const Sheet *sheet, Box box, Tile ink, const char *text, const char *end) {
    box.cols = min_int(box.cols, sheet->frame->cols - box.col);
    while (text < end && box.rows > 0) {
        const Letter letter = text_next(&text, sheet->inks->look.unicode);
        if (letter.cols > box.cols) return box_after(box, box.cols);
        if (letter.cols) sheet_put(sheet, box.col, box.row, ink, letter.glyph);
        if (letter.cols == 2 && box.col >= 0) sheet_put(sheet, box.col + 1, box.row, ink, 0);
        box = box_after(box, letter.cols);
    }
    return box;
}

Box sheet_text(const Sheet *sheet, Box box, Tile ink, const char *text) {
    return write_up_to(sheet, box, ink, text, text + strlen(text));
}

int sheet_wrap(const Sheet *sheet, Box box, Tile ink, const char *text) {
    int rows = 0;
    for (; *text; rows++, box.row++, box.rows--) {
        const char *end = text_break(text, box.cols, sheet->inks->look.unicode);
        write_up_to(sheet, box, ink, text, end);
        text = end + strspn(end, " ");
    }
    return rows;
}

Box box_after(Box box, int cols) {
    return (Box){box.col + cols, box.row, box.cols - cols, box.rows};
}

Box box_inset(Box box, int cols, int rows) {
    return (Box){box.col + cols, box.row + rows, box.cols - 2 * cols, box.rows - 2 * rows};
}
