#include "player/title_card.h"

#include "io/lettering.h"
#include "player/command.h"

enum {
    CARD_COLS = 54,
    ENTRY_COLS = 16,                 // with the gap after it
    BANNER_ROWS = LETTER_HEIGHT - 2, // small letters, a row to each cell
    CLEAR_ROWS = 4,                  // above the card, for the first hint and the cursor
};

static const TitleEntry offers[TITLE_ENTRIES] = {
    {.label = "Scenes", .line = "scene"},      {.label = "Landscapes", .line = "generate"},
    {.label = "Puzzles", .line = "puzzle"},    {.label = "Tour", .line = "demo tour"},
    {.label = "Last world", .line = "resume"}, {.label = "Look", .line = "glyphs"},
};

static bool is_offered(const Player *player, const TitleEntry *offer) {
    return offer->line && command_is_available(player, offer->line) &&
           (player->has_last_world || !argument_is(offer->line, "resume"));
}

void title_card_lay_out(const Player *player, TitleCard *card) {
    *card = (TitleCard){0};
    if (!player->title_card) return;
    int count = 0;
    for (const TitleEntry *offer = offers; offer < offers + TITLE_ENTRIES; offer++)
        if (is_offered(player, offer)) card->entries[count++] = *offer;
    const int space = player->camera.rows - CLEAR_ROWS;
    const bool wide = player->cols >= CARD_COLS;
    const int cols = wide ? CARD_COLS : ENTRY_COLS + 4, columns = cols / ENTRY_COLS;
    const int lines = div_up(count, columns);
    const bool large = wide && space >= lines + BANNER_ROWS + 5;
    const int above = large ? BANNER_ROWS + 3 : 1, rows = above + lines + (large ? 2 : 1);
    if (player->cols < cols || space < rows) return;
    const Box frame = {(player->cols - cols) / 2, CLEAR_ROWS + (space - rows) / 2, cols, rows};
    card->frame = frame;
    if (large) card->banner = (Box){frame.col + 1, frame.row + 2, cols - 2, BANNER_ROWS};
    card->count = count;
    const int left = frame.col + (cols - columns * ENTRY_COLS) / 2;
    for (int i = 0; i < count; i++) {
        TitleEntry *entry = &card->entries[i];
        entry->key = command_key(player, entry->line);
        const int width = (int)(strlen(entry->key.text) + 1 + strlen(entry->label));
        entry->box = (Box){left + i % columns * ENTRY_COLS, frame.row + above + i / columns,
                           min_int(width, ENTRY_COLS - 1), 1};
    }
}

const TitleEntry *title_card_entry_at(const TitleCard *card, int col, int row) {
    for (int i = 0; i < card->count; i++)
        if (box_contains(card->entries[i].box, col, row)) return &card->entries[i];
    return NULL;
}

const char *title_card_handle(Player *player, const Event *event) {
    const bool wheel = event->type == EVENT_WHEEL_UP || event->type == EVENT_WHEEL_DOWN;
    if (!player->title_card || (event->type != EVENT_KEY && event->type != EVENT_PRESS && !wheel))
        return NULL;
    TitleCard card;
    title_card_lay_out(player, &card);
    player->title_card = false;
    const bool click = event->type == EVENT_PRESS && event->button == BUTTON_LEFT;
    const TitleEntry *entry = click ? title_card_entry_at(&card, event->col, event->row) : NULL;
    return entry ? entry->line : NULL;
}
