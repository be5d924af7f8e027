#include "view/panel.h"

#include "view/world_view.h"

#include <stdio.h>

static void draw_item(const Ui *ui, const Menu *menu, const MenuItem *item, bool chosen) {
    const Tile base = ui_style(ui, chosen ? TEXT_CHOSEN : TEXT_PLAIN);
    ui_text(ui, item->heading, ui_style(ui, TEXT_DIM), item->group);
    if (item->box.cols <= 0 || item->box.rows <= 0) return;
    ui_fill(ui, item->box, base, ' ');
    ui_text(ui, item->box, chosen ? base : ui_style(ui, TEXT_ACCENT), item->keys);
    Box rest = box_after(item->box, menu->keys_cols);
    if (item->kind != KIND_AIR && rest.cols > 0) {
        const Tile sample = ui_material_sample(ui, item->kind);
        ui_put(ui, rest.col, rest.row, sample, sample.glyph);
    }
    if (item->kind != KIND_AIR || menu->kind == MENU_PALETTE) rest = box_after(rest, 2);
    ui_text(ui, rest, base, item->label);
}

static bool draw_preview(const Ui *ui, const Player *player, Picture *thumbnail) {
    Box box = player->menu.preview;
    const PickerPreview *preview =
        box.cols > 0 && box.rows > 1 ? player_picker_preview(player) : NULL;
    if (!preview) return true;
    if (preview->world) {
        box.rows--;
        if (!thumbnail_draw(thumbnail, ui, box, preview->world)) return false;
        box = (Box){box.col, box.row + box.rows, box.cols, 1};
    }
    ui_wrap(ui, box, ui_style(ui, TEXT_DIM), preview->caption.text);
    return true;
}

bool panel_draw(const Ui *ui, const Player *player, Picture *thumbnail) {
    const Menu *menu = &player->menu;
    const Tile dim = ui_style(ui, TEXT_DIM), accent = ui_style(ui, TEXT_ACCENT);
    char title[sizeof menu->title + sizeof menu->filter + 4];
    if (*menu->filter)
        snprintf(title, sizeof title, "%s: %s_", menu->title, menu->filter);
    else
        snprintf(title, sizeof title, "%s", menu->title);
    ui_panel(ui, menu->frame, title);
    ui_text(ui, menu->close, dim, "[x]");
    ui_text(ui, menu->up, accent, "^");
    ui_text(ui, menu->down, accent, "v");
    for (int i = 0; i < menu->count; i++) draw_item(ui, menu, &menu->items[i], i == menu->selected);
    if (menu->selected < 0) {
        ui_text(ui, menu->body, dim, menu->count ? "nothing matches" : "nothing here");
        return true;
    }
    const MenuItem *item = &menu->items[menu->selected];
    ui_wrap(ui, menu->foot, dim, item->about);
    ui->frame->cursor_col = item->box.col;
    ui->frame->cursor_row = item->box.row;
    return draw_preview(ui, player, thumbnail);
}
