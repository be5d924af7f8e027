// Starting a puzzle.
#pragma once

#include "player/player.h"

// Takes the puzzle. With NULL, starts the present one again.
void puzzle_start(Player *player, Puzzle *puzzle);
// Gives the player the puzzle's hero, if it has one. A room that begins with a puzzle needs this.
void puzzle_start_hero(Player *player);
