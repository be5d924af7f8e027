// The camera, the tool and the hero in hand as a line of text, which a kept world carries as its
// note.
#pragma once

#include "io/save.h"
#include "player/player.h"

void viewpoint_describe(const Player *player, char note[SAVE_NOTE_SIZE]);
// Takes as much of a note as makes sense for this player. A world that the player has `sized`
// stays so, even if it once followed the screen.
void viewpoint_restore(Player *player, const char *note, bool sized);
