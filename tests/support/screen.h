// What a game looks like, for tests of the view.
#pragma once

#include "app/game.h"
#include "support/picture.h"
#include "view/view.h"

#define ASSERT_SCREEN(game, display, ...) screen_assert(game, display, ROWS(__VA_ARGS__))

// A paused game with no notice, which takes the world. NULL gives an empty one.
Game *screen_game(World *world, int cols, int rows);
void screen_type(Game *game, const char *keys);

// Drawn by a new view. Each lasts until the next call of either.
const Frame *screen_frame(const Game *game, Display display);
const char *screen_text(const Game *game, Display display);
// The screen must begin with these rows. The cursor is left out.
void screen_assert(Game *game, Display display, const char *const *rows);
