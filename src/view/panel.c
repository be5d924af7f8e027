#include "view/panel.h"

#include "app/files/picker.h"
#include "view/glyphs.h"
#include "view/terrain.h"

#include <stdio.h>

static void draw_item(const Sheet *sheet, const Menu *menu, const MenuItem *item, bool chosen) {
    const Tile ink = sheet_ink(sheet, chosen ? PEN_CHOSEN : PEN_PLAIN);
    sheet_text(sheet, item->heading, sheet_ink(sheet, PEN_DIM), item->group);
    if (item->box.cols <= 0 || item->box.rows <= 0) return;
    sheet_fill(sheet, item->box, ink, ' ');
    sheet_text(sheet, item->box, chosen ? ink : sheet_ink(sheet, PEN_ACCENT), item->keys);
    Box rest = box_after(item->box, menu->keys_cols);
    if (item->kind != KIND_AIR && rest.cols > 0) {
        const Dot dot = {.kind = item->kind, .tone = TONE_SHADE};
        const Tile sample = tile_for(sheet->inks, dot, dot);
        sheet_put(sheet, rest.col, rest.row, sample, sample.glyph);
    }
    if (item->kind != KIND_AIR || menu->kind == MENU_PALETTE) rest = box_after(rest, 2);
    sheet_text(sheet, rest, ink, item->label);
}

static bool draw_preview(const Sheet *sheet, const Game *game, Survey *likeness, Inks *inks) {
    Box box = game->menu.preview;
    const Preview *preview = box.cols > 0 && box.rows > 1 ? picker_preview(game) : NULL;
    if (!preview) return true;
    if (preview->world) {
        box.rows--;
        inks_prepare(inks, world_materials(preview->world), sheet->inks->look, game->glyphs,
                     LENS_NORMAL);
        if (!miniature_draw(likeness, &(Sheet){sheet->frame, inks}, box, preview->world))
            return false;
        box = (Box){box.col, box.row + box.rows, box.cols, 1};
    }
    sheet_wrap(sheet, box, sheet_ink(sheet, PEN_DIM), preview->caption.text);
    return true;
}

bool panel_draw(const Sheet *sheet, const Game *game, Survey *likeness, Inks *inks) {
    const Menu *menu = &game->menu;
    const Tile dim = sheet_ink(sheet, PEN_DIM), accent = sheet_ink(sheet, PEN_ACCENT);
    char title[sizeof menu->title + sizeof menu->filter + 4];
    if (*menu->filter)
        snprintf(title, sizeof title, "%s: %s_", menu->title, menu->filter);
    else
        snprintf(title, sizeof title, "%s", menu->title);
    sheet_panel(sheet, menu->frame, title);
    sheet_text(sheet, menu->close, dim, "[x]");
    sheet_text(sheet, menu->up, accent, "^");
    sheet_text(sheet, menu->down, accent, "v");
    for (int i = 0; i < menu->count; i++)
        draw_item(sheet, menu, &menu->items[i], i == menu->selected);
    if (menu->selected < 0) {
        sheet_text(sheet, menu->body, dim, menu->count ? "nothing matches" : "nothing here");
        return true;
    }
    const MenuItem *item = &menu->items[menu->selected];
    sheet_wrap(sheet, menu->foot, dim, item->about);
    sheet->frame->cursor_col = item->box.col;
    sheet->frame->cursor_row = item->box.row;
    return draw_preview(sheet, game, likeness, inks);
}
