#include "view/panel.h"

#include <stdio.h>

static void draw_item(const Canvas *canvas, const Menu *menu, const MenuItem *item, bool chosen) {
    const Tile ink = canvas_ink(canvas, chosen ? PEN_CHOSEN : PEN_PLAIN);
    canvas_text(canvas, item->heading, canvas_ink(canvas, PEN_DIM), item->group);
    if (item->box.cols <= 0 || item->box.rows <= 0) return;
    canvas_fill(canvas, item->box, ink, ' ');
    canvas_text(canvas, item->box, chosen ? ink : canvas_ink(canvas, PEN_ACCENT), item->keys);
    Box rest = box_after(item->box, menu->keys_cols);
    if (item->kind != KIND_AIR && rest.cols > 0) {
        const Tile sample = inks_sample(canvas->inks, item->kind, TONE_SHADE);
        canvas_put(canvas, rest.col, rest.row, sample, sample.glyph);
    }
    if (item->kind != KIND_AIR || menu->kind == MENU_PALETTE) rest = box_after(rest, 2);
    canvas_text(canvas, rest, ink, item->label);
}

void panel_draw(const Canvas *canvas, const Game *game) {
    const Menu *menu = &game->menu;
    const Tile dim = canvas_ink(canvas, PEN_DIM), accent = canvas_ink(canvas, PEN_ACCENT);
    char title[sizeof menu->title + sizeof menu->filter + 4];
    if (*menu->filter)
        snprintf(title, sizeof title, "%s: %s_", menu->title, menu->filter);
    else
        snprintf(title, sizeof title, "%s", menu->title);
    canvas_panel(canvas, menu->frame, title);
    canvas_text(canvas, menu->close, dim, "[x]");
    canvas_text(canvas, menu->up, accent, "^");
    canvas_text(canvas, menu->down, accent, "v");
    for (int i = 0; i < menu->count; i++)
        draw_item(canvas, menu, &menu->items[i], i == menu->selected);
    if (menu->selected < 0) {
        canvas_text(canvas, menu->body, dim, menu->count ? "nothing matches" : "nothing here");
        return;
    }
    const MenuItem *item = &menu->items[menu->selected];
    canvas_wrap(canvas, menu->foot, dim, item->about);
    canvas->frame->cursor_col = item->box.col;
    canvas->frame->cursor_row = item->box.row;
}
