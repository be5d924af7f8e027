// What a game looks like, for tests of the view.
#pragma once

#include "support/player.h"
#include "view/view.h"

#define ASSERT_SCREEN(player, display, ...) screen_assert(player, display, ROWS(__VA_ARGS__))

// A paused game with no notice, which takes the world. NULL gives an empty one.
Player *screen_game(World *world, int cols, int rows);

// Drawn by a new view. Each lasts until the next call of either.
const Frame *screen_frame(const Player *player, Display display);
const char *screen_text(const Player *player, Display display);
// The screen must begin with these rows. The cursor is left out.
void screen_assert(Player *player, Display display, const char *const *rows);
