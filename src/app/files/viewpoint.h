// The camera and the hand as a line of text, which a kept world carries as its note.
#pragma once

#include "app/game.h"
#include "io/save.h"

void viewpoint_describe(const Game *game, char note[SAVE_NOTE_SIZE]);
// Takes as much of a note as makes sense in this game. A world that the player has `sized`
// stays so, even if it once followed the screen.
void viewpoint_restore(Game *game, const char *note, bool sized);
