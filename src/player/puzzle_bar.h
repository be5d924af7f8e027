// The rows at the top of the screen during a puzzle: its purpose, each goal's progress, and
// buttons. The view draws this layout, and the mouse hits it.
#pragma once

#include "player/player.h"

typedef enum { CHIP_UNMET, CHIP_MET, CHIP_FAILED, CHIP_BUTTON, CHIP_URGED } ChipRole;

typedef struct {
    ChipRole role;
    char text[64];
    const char *line; // that a click runs; or NULL
    Box box;
} Chip;

typedef struct {
    Box box;     // of all of it; empty in free play
    Box heading; // the title, and then the purpose or the result
    char title[48], message[200];
    bool solved;
    Chip chips[PUZZLE_MAX_ITEMS + 6];
    int count;
} PuzzleBar;

// The rows that it takes: 0 in free play.
int puzzle_bar_rows(const Player *player);
void puzzle_bar_lay_out(const Player *player, PuzzleBar *bar);
