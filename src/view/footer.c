#include "view/footer.h"

#include "app/status.h"
#include "view/text.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { NOTICE_ROWS = 4 };

static Box last_row(const Canvas *canvas) {
    return (Box){0, canvas->frame->rows - 1, canvas->frame->cols, 1};
}

static Tile label_ink(const Canvas *canvas, const Game *game, const Label *label) {
    if (label->role == LABEL_FLAG) return canvas_ink(canvas, PEN_FLAG);
    if (label->role == LABEL_BUTTON) return canvas_ink(canvas, PEN_DIM);
    Tile ink = canvas_material_ink(canvas, label->kind);
    if (label->role == LABEL_MATERIAL)
        ink.style |= STYLE_BOLD;
    else if (label->kind == game->hand.kind)
        ink.style |= STYLE_REVERSE;
    return ink;
}

// The layout cannot know of the link, or a click would do different things on different links. So
// this goes just before the flags and buttons, over the end of the strip if it must.
static void draw_link_flag(const Canvas *canvas, const Status *status) {
    static const char text[] = " slow link ";
    Box box = last_row(canvas);
    int end = box.cols;
    for (const Label *label = status->labels; label < status->labels + status->count; label++) {
        if (label->role == LABEL_MATERIAL)
            box.col = label->box.cols + 1;
        else if (label->role != LABEL_FAVOURITE)
            end = MIN(end, label->box.col - 1);
    }
    box.col = MAX(box.col, end - (int)strlen(text));
    canvas_text(canvas, box, canvas_ink(canvas, PEN_ERROR), text);
}

static void draw_status(const Canvas *canvas, const Game *game) {
    Status status;
    status_lay_out(game, &status);
    for (const Label *label = status.labels; label < status.labels + status.count; label++)
        canvas_text(canvas, label->box, label_ink(canvas, game, label), label->text);
    if (canvas->inks->look.limited) draw_link_flag(canvas, &status);
}

// One row of them, turned by pages to the one that is chosen.
static void draw_completions(const Canvas *canvas, const Prompt *prompt) {
    const Completions *all = &prompt->completions;
    const Tile dim = canvas_ink(canvas, PEN_DIM);
    Box row = last_row(canvas);
    row.row--;
    canvas_fill(canvas, row, dim, ' ');
    int first = 0;
    for (int i = 0, used = 0; i <= prompt->completion; i++) {
        const int cols = canvas_cols(canvas, all->words[i]) + 2;
        used += cols;
        if (used > row.cols - 2) first = i, used = cols;
    }
    Box rest = canvas_text(canvas, row, dim, first ? "<" : " ");
    for (int i = first; i < all->count; i++) {
        if (i > first && canvas_cols(canvas, all->words[i]) + 2 > rest.cols - 1) {
            canvas_put(canvas, row.cols - 1, row.row, dim, '>');
            break;
        }
        const Tile ink = canvas_ink(canvas, i == prompt->completion ? PEN_CHOSEN : PEN_DIM);
        rest = box_after(canvas_text(canvas, rest, ink, all->words[i]), 2);
    }
}

static void draw_prompt(const Canvas *canvas, const Prompt *prompt) {
    const bool unicode = canvas->inks->look.unicode;
    const Box line = canvas_text(canvas, last_row(canvas), canvas_ink(canvas, PEN_ACCENT), ":");
    const char *text = prompt->text, *caret = text + prompt->caret;
    int before = text_cols(text, caret, unicode);
    while (text < caret && before > line.cols - 2) before -= text_next(&text, unicode).cols;
    canvas_text(canvas, line, canvas_ink(canvas, PEN_PLAIN), text);
    const int col = MIN(line.col + before, canvas->frame->cols - 1);
    Tile *tiles = frame_row(canvas->frame, line.row);
    tiles[col].style ^= STYLE_REVERSE;
    canvas->frame->cursor_col = col;
    canvas->frame->cursor_row = line.row;
    if (prompt->completions.count) draw_completions(canvas, prompt);
}

// At the top of the screen, which is mostly sky, so that it hides little.
static void draw_notice(const Canvas *canvas, const Notice *notice) {
    const Tile ink = canvas_ink(canvas, notice->kind == NOTICE_ERROR ? PEN_ERROR : PEN_PLAIN);
    Box box = {0, 0, MIN(canvas_cols(canvas, notice->text) + 2, canvas->frame->cols), 0};
    box.rows = MIN(canvas_wrap(canvas, box_inset(box, 1, 0), ink, notice->text), NOTICE_ROWS);
    box.rows = MIN(box.rows, canvas->frame->rows - 1);
    box.col = (canvas->frame->cols - box.cols) / 2;
    canvas_fill(canvas, box, ink, ' ');
    canvas_wrap(canvas, box_inset(box, 1, 0), ink, notice->text);
}

void footer_draw(const Canvas *canvas, const Game *game) {
    if (game->notice.kind != NOTICE_NONE) draw_notice(canvas, &game->notice);
    canvas_fill(canvas, last_row(canvas), canvas_ink(canvas, PEN_PLAIN), ' ');
    if (game->prompt.open)
        draw_prompt(canvas, &game->prompt);
    else
        draw_status(canvas, game);
}

// At the right, on the row so many above the status line.
static void draw_badge(const Canvas *canvas, int above, Pen pen, const char *text) {
    const int cols = canvas_cols(canvas, text) + 2;
    const Box box = {MAX(canvas->frame->cols - cols - 1, 0), canvas->frame->rows - 1 - above, cols,
                     1};
    canvas_fill(canvas, box, canvas_ink(canvas, pen), ' ');
    canvas_text(canvas, box_inset(box, 1, 0), canvas_ink(canvas, pen), text);
}

void overlay_draw(const Canvas *canvas, const Overlay *overlay) {
    if (overlay->pointer)
        canvas_put(canvas, overlay->col, overlay->row,
                   canvas_ink(canvas, overlay->pressed ? PEN_FLAG : PEN_CHOSEN), '+');
    if (*overlay->keys) draw_badge(canvas, 2, PEN_CHOSEN, overlay->keys);
    if (overlay->frozen) draw_badge(canvas, 1, PEN_FLAG, "tape frozen: p plays on, q leaves");
}
