#include "view/title_card.h"

#include "io/lettering.h"
#include "player/title_card.h"

// "scree" is 24 cells wide, in five letters.
enum { BANNER_CELLS = 24, LETTER_CELLS = 5, CELL_COLS = 2 };

typedef struct {
    const Ui *ui;
    const Materials *materials;
    Box box;
} BannerPainter;

// Each letter is of another material.
static void paint_span(void *context, int y, int left, int right) {
    static const char *const names[] = {"sand", "water", "plant", "lava", "ice"};
    const BannerPainter *painter = context;
    Kind kind = KIND_AIR;
    materials_find(painter->materials, names[left / LETTER_CELLS], &kind);
    Tile tile = ui_material_style(painter->ui, kind);
    tile.style |= STYLE_REVERSE;
    const uint32_t glyph = kind ? (uint8_t)painter->materials->of[kind].glyphs[2] : ' ';
    const Box box = painter->box;
    const int col = box.col + (box.cols - CELL_COLS * BANNER_CELLS) / 2 + CELL_COLS * left;
    ui_fill(painter->ui, (Box){col, box.row + box.rows - 1 - y, CELL_COLS * (right - left + 1), 1},
            tile, glyph);
}

static void draw_entry(const Ui *ui, const TitleEntry *entry, bool pointed) {
    const Tile chosen = ui_style(ui, TEXT_CHOSEN);
    if (pointed) ui_fill(ui, entry->box, chosen, ' ');
    const Box rest =
        ui_text(ui, entry->box, pointed ? chosen : ui_style(ui, TEXT_ACCENT), entry->key.text);
    ui_text(ui, box_after(rest, 1), pointed ? chosen : ui_style(ui, TEXT_STRONG), entry->label);
}

void title_card_draw(const Ui *ui, const Player *player) {
    TitleCard card;
    title_card_lay_out(player, &card);
    ui_panel(ui, card.frame, "scree");
    BannerPainter painter = {ui, world_materials(player_world(player)), card.banner};
    if (card.banner.rows)
        lettering_trace("scree", (Point){0, 0}, paint_span, &painter, &(Error){0});
    const Point pointer = player->cursor.pointer;
    const TitleEntry *pointed = title_card_entry_at(&card, pointer.x, pointer.y);
    for (int i = 0; i < card.count; i++)
        draw_entry(ui, &card.entries[i], &card.entries[i] == pointed);
}
