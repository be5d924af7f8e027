#include "view/footer.h"

#include "app/status.h"
#include "view/text.h"

#include <stdio.h>
#include <string.h>

static Box last_row(const Sheet *sheet) {
    return (Box){0, sheet->frame->rows - 1, sheet->frame->cols, 1};
}

static Tile label_ink(const Sheet *sheet, const Game *game, const Label *label) {
    if (label->role == LABEL_FLAG) return sheet_ink(sheet, PEN_FLAG);
    if (label->role == LABEL_BUTTON) return sheet_ink(sheet, PEN_DIM);
    Tile ink = sheet_material_ink(sheet, label->kind);
    if (label->role == LABEL_MATERIAL)
        ink.style |= STYLE_BOLD;
    else if (label->kind == game->hand.kind)
        ink.style |= STYLE_REVERSE;
    return ink;
}

// The layout cannot know of the link, or a click would do different things on different links. So
// this goes just before the flags and buttons, over the end of the strip if it must.
static void draw_link_flag(const Sheet *sheet, const Status *status) {
    static const char text[] = "slow link";
    Box box = last_row(sheet);
    int end = box.cols;
    for (const Label *label = status->labels; label < status->labels + status->count; label++) {
        if (label->role == LABEL_MATERIAL)
            box.col = label->box.cols + 1;
        else if (label->role != LABEL_FAVOURITE)
            end = min_int(end, label->box.col - 1);
    }
    box.col = max_int(box.col, end - (int)strlen(text));
    for (const Label *label = status->labels; label < status->labels + status->count; label++)
        if (label->role == LABEL_FAVOURITE && label->box.col + label->box.cols >= box.col)
            sheet_fill(sheet, label->box, sheet_ink(sheet, PEN_PLAIN), ' ');
    sheet_text(sheet, box, sheet_ink(sheet, PEN_FLAG), text);
}

static void draw_status(const Sheet *sheet, const Game *game) {
    Status status;
    status_lay_out(game, &status);
    for (const Label *label = status.labels; label < status.labels + status.count; label++)
        sheet_text(sheet, label->box, label_ink(sheet, game, label), label->text);
    if (sheet->inks->look.limited) draw_link_flag(sheet, &status);
}

// One row of them, turned by pages to the one that is chosen.
static void draw_completions(const Sheet *sheet, const Prompt *prompt) {
    const Completions *all = &prompt->completions;
    const Tile dim = sheet_ink(sheet, PEN_DIM);
    Box row = last_row(sheet);
    row.row--;
    sheet_fill(sheet, row, dim, ' ');
    int first = 0;
    for (int i = 0, used = 0; i <= prompt->completion; i++) {
        const int cols = sheet_cols(sheet, all->words[i]) + 2;
        used += cols;
        if (used > row.cols - 2) first = i, used = cols;
    }
    Box rest = sheet_text(sheet, row, dim, first ? "<" : " ");
    for (int i = first; i < all->count; i++) {
        if (i > first && sheet_cols(sheet, all->words[i]) + 2 > rest.cols - 1) {
            sheet_put(sheet, row.cols - 1, row.row, dim, '>');
            break;
        }
        const Tile ink = sheet_ink(sheet, i == prompt->completion ? PEN_CHOSEN : PEN_DIM);
        rest = box_after(sheet_text(sheet, rest, ink, all->words[i]), 2);
    }
}

static void draw_prompt(const Sheet *sheet, const Prompt *prompt) {
    const bool unicode = sheet->inks->look.unicode;
    const Box line = sheet_text(sheet, last_row(sheet), sheet_ink(sheet, PEN_ACCENT), ":");
    const char *text = prompt->text, *caret = text + prompt->caret;
    int before = text_cols(text, caret, unicode);
    while (text < caret && before > line.cols - 2) before -= text_next(&text, unicode).cols;
    sheet_text(sheet, line, sheet_ink(sheet, PEN_PLAIN), text);
    const int col = min_int(line.col + before, sheet->frame->cols - 1);
    Tile *tiles = frame_row(sheet->frame, line.row);
    tiles[col].style ^= STYLE_REVERSE;
    sheet->frame->cursor_col = col;
    sheet->frame->cursor_row = line.row;
    if (prompt->completions.count) draw_completions(sheet, prompt);
}

void footer_draw(const Sheet *sheet, const Game *game) {
    sheet_fill(sheet, last_row(sheet), sheet_ink(sheet, PEN_PLAIN), ' ');
    if (game->prompt.open)
        draw_prompt(sheet, &game->prompt);
    else
        draw_status(sheet, game);
}

// At the right, on the row so many above the status line.
static void draw_badge(const Sheet *sheet, int above, Pen pen, const char *text) {
    const int cols = sheet_cols(sheet, text) + 2;
    const Box box = {max_int(sheet->frame->cols - cols - 1, 0), sheet->frame->rows - 1 - above,
                     cols, 1};
    sheet_fill(sheet, box, sheet_ink(sheet, pen), ' ');
    sheet_text(sheet, box_inset(box, 1, 0), sheet_ink(sheet, pen), text);
}

void overlay_draw(const Sheet *sheet, const Overlay *overlay) {
    if (overlay->pointer)
        sheet_put(sheet, overlay->col, overlay->row,
                  sheet_ink(sheet, overlay->pressed ? PEN_FLAG : PEN_CHOSEN), '+');
    if (*overlay->keys) draw_badge(sheet, 2, PEN_CHOSEN, overlay->keys);
    if (overlay->frozen) draw_badge(sheet, 1, PEN_FLAG, "tape frozen: p plays on, q leaves");
}
