#include "view/ui.h"

#include "view/color.h"
#include "view/encode/ascii.h"
#include "view/text.h"

#include <string.h>

Tile ui_style(const Ui *ui, TextRole role) {
    enum { N = NO_COLOR, B = STYLE_BOLD, R = STYLE_REVERSE };
    enum { DARK, LIGHT, BASIC, BARE, THEMES };
    static const struct {
        Color fore, back;
        uint8_t style;
    } styles[][THEMES] = {
        [TEXT_PLAIN] = {{252, 235, 0}, {236, 254, 0}, {N, N, 0}, {N, N, 0}},
        [TEXT_DIM] = {{245, 235, 0}, {242, 254, 0}, {N, N, 0}, {N, N, 0}},
        [TEXT_STRONG] = {{231, 235, B}, {16, 254, B}, {N, N, B}, {N, N, B}},
        [TEXT_ACCENT] = {{221, 235, 0}, {130, 254, 0}, {6, N, 0}, {N, N, B}},
        [TEXT_CHOSEN] = {{231, 240, B}, {16, 249, B}, {N, N, R}, {N, N, R}},
        [TEXT_FLAG] = {{16, 221, 0}, {16, 221, 0}, {0, 3, 0}, {N, N, R}},
        [TEXT_ERROR] = {{231, 124, 0}, {231, 124, 0}, {7, 1, B}, {N, N, R}},
        [TEXT_FAINT] = {{243, N, 0}, {245, N, 0}, {N, N, 0}, {N, N, 0}},
    };
    const Display display = ui->display;
    const int theme = display.colors >= 256 ? (display.light ? LIGHT : DARK)
                      : display.colors      ? BASIC
                                            : BARE;
    return (Tile){' ', styles[role][theme].style | STYLE_TEXT, styles[role][theme].fore,
                  styles[role][theme].back};
}

// Words need more contrast than grains do.
static Color name_color(Display display, Rgb rgb) {
    enum { PALE = 150 };
    if (!display.light)
        return color_nearest(rgb_mix(rgb, WHITE, max_int(130 - rgb_luma(rgb), 0) / 2));
    return color_nearest(rgb_luma(rgb) > PALE ? rgb_deepen(rgb) : rgb_mix(rgb, BLACK, 25));
}

Tile ui_material_style(const Ui *ui, Kind kind) {
    Tile base = ui_style(ui, TEXT_PLAIN);
    if (kind == KIND_AIR) return base;
    const Encoder encoder = {ui->display, ui->materials, LENS_NORMAL};
    const Rgb rgb = ui->materials->of[kind].colors[0];
    if (encoder_is_rich(&encoder)) {
        base.fore = name_color(ui->display, rgb);
        return base;
    }
    const Tile ink = encoder_ink(&encoder, rgb);
    base.fore = ink.back == NO_COLOR ? ink.fore : NO_COLOR;
    base.style |= ink.style;
    return base;
}

Tile ui_material_sample(const Ui *ui, Kind kind) {
    enum { WIDE = 3, TALL = 6 }; // a character, and all that its glyph could depend on
    Texel texels[TALL * WIDE];
    for (int i = 0; i < TALL * WIDE; i++)
        texels[i] = (Texel){ui->materials->of[kind].colors[0], RGB_CLEAR, {.kind = kind}};
    return encode_ascii(&(Encoder){ui->display, ui->materials, LENS_NORMAL},
                        (TexelBlock){texels + 2 * WIDE + 1, WIDE});
}

static bool is_inside(const Frame *frame, int col, int row) {
    return col >= 0 && col < frame->cols && row >= 0 && row < frame->rows;
}

Tile ui_get(const Ui *ui, int col, int row) {
    return is_inside(ui->frame, col, row) ? frame_row(ui->frame, row)[col] : BLANK_TILE;
}

void ui_put(const Ui *ui, int col, int row, Tile base, uint32_t glyph) {
    if (!is_inside(ui->frame, col, row)) return;
    Tile *tile = frame_row(ui->frame, row) + col;
    // Half of a wide character cannot be shown.
    if (!tile->glyph) tile[-1].glyph = ' ';
    if (col + 1 < ui->frame->cols && !tile[1].glyph) tile[1].glyph = ' ';
    *tile = base;
    tile->glyph = glyph;
}

void ui_fill(const Ui *ui, Box box, Tile base, uint32_t glyph) {
    for (int row = box.row; row < box.row + box.rows; row++)
        for (int col = box.col; col < box.col + box.cols; col++) ui_put(ui, col, row, base, glyph);
}

void ui_panel(const Ui *ui, Box box, const char *title) {
    static const uint32_t ascii[] = U"-|++++", lines[] = U"\u2500\u2502\u256d\u256e\u2570\u256f";
    const uint32_t *glyphs = ui->glyphs != GLYPHS_ASCII ? lines : ascii;
    const Tile base = ui_style(ui, TEXT_DIM), strong = ui_style(ui, TEXT_STRONG);
    if (box.cols <= 0 || box.rows <= 0) return;
    ui_fill(ui, box, base, glyphs[0]);
    ui_fill(ui, box_inset(box, 0, 1), base, glyphs[1]);
    ui_fill(ui, box_inset(box, 1, 1), base, ' ');
    for (int corner = 0; corner < 4; corner++)
        ui_put(ui, box.col + corner % 2 * (box.cols - 1), box.row + corner / 2 * (box.rows - 1),
               base, glyphs[2 + corner]);
    if (!*title) return;
    const Box top = ui_text(ui, box_inset(box, 2, 0), strong, " ");
    ui_text(ui, ui_text(ui, top, strong, title), strong, " ");
}

int ui_cols(const Ui *ui, const char *text) {
    return text_cols(text, NULL, ui->display.unicode);
}

static Box write_up_to(const Ui *ui, Box box, Tile base, const char *text, const char *end) {
    box.cols = min_int(box.cols, ui->frame->cols - box.col);
    while (text < end && box.rows > 0) {
        const TextChar letter = text_next(&text, ui->display.unicode);
        if (letter.cols > box.cols) return box_after(box, box.cols);
        if (letter.cols) ui_put(ui, box.col, box.row, base, letter.glyph);
        if (letter.cols == 2 && box.col >= 0) ui_put(ui, box.col + 1, box.row, base, 0);
        box = box_after(box, letter.cols);
    }
    return box;
}

Box ui_text(const Ui *ui, Box box, Tile base, const char *text) {
    return write_up_to(ui, box, base, text, text + strlen(text));
}

int ui_wrap(const Ui *ui, Box box, Tile base, const char *text) {
    int rows = 0;
    for (; *text; rows++, box.row++, box.rows--) {
        const char *end = text_break(text, box.cols, ui->display.unicode);
        write_up_to(ui, box, base, text, end);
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
