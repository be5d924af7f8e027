// Plays a game with no terminal, by the events that a person would send.
#pragma once

#include "app/game.h"
#include "support/picture.h"

// A game with an empty, automatic world.
Game *play_screen(int cols, int rows);
// A game of this world, paused so that what is painted stays put.
Game *play_world(World *world, int cols, int rows);
// The same, on a screen that the world fills exactly.
Game *play_picture(World *world);

void press(Game *game, Key key);
// Each byte is a key, so "\r" is Enter and "\033" Escape.
void type(Game *game, const char *keys);
void mouse(Game *game, EventType event, Button button, int col, int row);
void click(Game *game, int col, int row);
void drag(Game *game, Button button, int col, int row, int to_col, int to_row);
// Clicks a word of the status line, or else an item of the open panel.
void click_on(Game *game, const char *text);
void resize_screen(Game *game, int cols, int rows);
// Fails the test if the command fails.
void command(Game *game, const char *line);

const char *material_in_hand(const Game *game);
bool status_shows(const Game *game, const char *text);
