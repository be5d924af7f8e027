#include "view/status_line.h"

#include "player/status.h"
#include "view/text.h"

#include <stdio.h>
#include <string.h>

static Box last_row(const Ui *ui) {
    return (Box){0, ui->frame->rows - 1, ui->frame->cols, 1};
}

static Tile label_style(const Ui *ui, const Player *player, const Label *label) {
    if (label->role == LABEL_FLAG) return ui_style(ui, TEXT_FLAG);
    if (label->role == LABEL_BUTTON || label->role == LABEL_MORE) return ui_style(ui, TEXT_DIM);
    Tile base = ui_material_style(ui, label->kind);
    if (label->role == LABEL_MATERIAL)
        base.style |= STYLE_BOLD;
    else if (label->kind == player->tool.material)
        base.style |= STYLE_REVERSE;
    return base;
}

static bool is_in_strip(const Label *label) {
    return label->role == LABEL_FAVOURITE || label->role == LABEL_MORE;
}

// The layout cannot know of the link or the machine, or a click would do different things. So
// this goes just before the flags and buttons, over the end of the strip if it must.
static void draw_pace(const Ui *ui, const Status *status, const char *text) {
    Box box = last_row(ui);
    int end = box.cols;
    for (const Label *label = status->labels; label < status->labels + status->count; label++) {
        if (label->role == LABEL_MATERIAL)
            box.col = label->box.cols + 1;
        else if (!is_in_strip(label))
            end = min_int(end, label->box.col - 1);
    }
    box.col = max_int(box.col, end - (int)strlen(text));
    for (const Label *label = status->labels; label < status->labels + status->count; label++)
        if (is_in_strip(label) && label->box.col + label->box.cols >= box.col)
            ui_fill(ui, label->box, ui_style(ui, TEXT_PLAIN), ' ');
    ui_text(ui, box, ui_style(ui, TEXT_FLAG), text);
}

static void draw_status(const Ui *ui, const Player *player) {
    Status status;
    (ui->clip ? status_lay_out_clip : status_lay_out)(player, &status);
    for (const Label *label = status.labels; label < status.labels + status.count; label++)
        ui_text(ui, label->box, label_style(ui, player, label), label->text);
    const char *pace = ui->pace ? ui->pace : "", *link = ui->display.limited ? "slow link" : "";
    char text[64];
    snprintf(text, sizeof text, "%s%s%s", pace, *pace && *link ? ", " : "", link);
    if (*text) draw_pace(ui, &status, text);
}

// One row of them, turned by pages to the one that is chosen.
static void draw_completions(const Ui *ui, const Prompt *prompt) {
    const Completions *all = &prompt->completions;
    const Tile dim = ui_style(ui, TEXT_DIM);
    Box row = last_row(ui);
    row.row--;
    ui_fill(ui, row, dim, ' ');
    int first = 0;
    for (int i = 0, used = 0; i <= prompt->completion; i++) {
        const int cols = ui_cols(ui, all->words[i]) + 2;
        used += cols;
        if (used > row.cols - 2) first = i, used = cols;
    }
    Box rest = ui_text(ui, row, dim, first ? "<" : " ");
    for (int i = first; i < all->count; i++) {
        if (i > first && ui_cols(ui, all->words[i]) + 2 > rest.cols - 1) {
            ui_put(ui, row.cols - 1, row.row, dim, '>');
            break;
        }
        const Tile base = ui_style(ui, i == prompt->completion ? TEXT_CHOSEN : TEXT_DIM);
        rest = box_after(ui_text(ui, rest, base, all->words[i]), 2);
    }
}

static void draw_prompt(const Ui *ui, const Prompt *prompt) {
    const bool unicode = ui->display.unicode;
    const Box line = ui_text(ui, last_row(ui), ui_style(ui, TEXT_ACCENT), ":");
    const char *text = prompt->text, *caret = text + prompt->caret;
    int before = text_cols(text, caret, unicode);
    while (text < caret && before > line.cols - 2) before -= text_next(&text, unicode).cols;
    ui_text(ui, line, ui_style(ui, TEXT_PLAIN), text);
    const int col = min_int(line.col + before, ui->frame->cols - 1);
    Tile *tiles = frame_row(ui->frame, line.row);
    tiles[col].style ^= STYLE_REVERSE;
    ui->frame->cursor_col = col;
    ui->frame->cursor_row = line.row;
    if (prompt->completions.count) draw_completions(ui, prompt);
}

void status_line_draw(const Ui *ui, const Player *player) {
    ui_fill(ui, last_row(ui), ui_style(ui, TEXT_PLAIN), ' ');
    if (player->prompt.open)
        draw_prompt(ui, &player->prompt);
    else
        draw_status(ui, player);
}

// At the right, on the row so many above the status line.
static void draw_badge(const Ui *ui, int above, TextRole role, const char *text) {
    const int cols = ui_cols(ui, text) + 2;
    const Box box = {max_int(ui->frame->cols - cols - 1, 0), ui->frame->rows - 1 - above, cols, 1};
    ui_fill(ui, box, ui_style(ui, role), ' ');
    ui_text(ui, box_inset(box, 1, 0), ui_style(ui, role), text);
}

void status_line_draw_busy(const Ui *ui, double seconds) {
    char text[32];
    snprintf(text, sizeof text, "working %.2f s", seconds);
    draw_badge(ui, 0, TEXT_FLAG, text);
}

void overlay_draw(const Ui *ui, const Overlay *overlay) {
    if (overlay->pointer)
        ui_put(ui, overlay->col, overlay->row,
               ui_style(ui, overlay->pressed ? TEXT_FLAG : TEXT_CHOSEN), '+');
    if (*overlay->keys) draw_badge(ui, 2, TEXT_CHOSEN, overlay->keys);
    if (overlay->returns) draw_badge(ui, 1, TEXT_CHOSEN, "any key returns");
    if (overlay->frozen) draw_badge(ui, 1, TEXT_FLAG, "tape frozen: p plays on, q leaves");
}
