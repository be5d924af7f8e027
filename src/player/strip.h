// What a player has to paint with, in a puzzle and out of one.
#pragma once

#include "player/player.h"

// How much of a material the puzzle has left to give, or -1 if it sets no such limit.
int strip_cells_left(const Player *player, Kind kind);
// The materials of the status line's strip: a puzzle's own and the eraser, or else the favourites.
int strip_materials(const Player *player, Kind kinds[MAX_FAVOURITES]);
