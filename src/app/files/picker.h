// The panel that lists what can be opened, and the preview of the item selected in it.
#pragma once

#include "app/game.h"

typedef struct {
    char line[PROMPT_SIZE]; // of the item that it shows
    World *world;           // may be a small likeness of the real one; NULL if there is none
    Error caption;          // the real size, or why there is no world
} Preview;

// Kept worlds, saves, the current directory and the scenes.
bool picker_open_worlds(Game *game, Error *error);
bool picker_open_stamps(Game *game, Error *error);

// Reads the selected item's file when it is first asked for. NULL if nothing is selected.
const Preview *picker_preview(const Game *game);
void picker_forget(Preview *preview);
