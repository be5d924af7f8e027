// The card over an empty world at the start, which offers what there is to see. It takes no keys:
// those that it shows work anywhere. The view draws this layout, and the mouse hits it.
#pragma once

#include "io/keys.h"
#include "player/player.h"

enum { TITLE_ENTRIES = 6 };

typedef struct {
    const char *label, *line;
    KeyText key;
    Box box;
} TitleEntry;

typedef struct {
    Box frame;  // empty if there is no card, or no room for it
    Box banner; // the name in large letters; empty on a small screen
    TitleEntry entries[TITLE_ENTRIES];
    int count;
} TitleCard;

void title_card_lay_out(const Player *player, TitleCard *card);
// The entry at a place on the screen, or NULL.
const TitleEntry *title_card_entry_at(const TitleCard *card, int col, int row);
// Any key or click clears the card. If it was a click on an entry, gives that entry's command line;
// otherwise NULL, and the event keeps its usual use.
const char *title_card_handle(Player *player, const Event *event);
