// Plays a game with no terminal, by the events that a person would send.
#pragma once

#include "player/command.h"
#include "player/input.h"
#include "player/solo.h"
#include "support/picture.h"

// A player alone in an empty, automatic world.
Player *play_screen(int cols, int rows);
// A player alone in this world, paused so that what is painted stays put.
Player *play_world(World *world, int cols, int rows);
// The same, on a screen that the world fills exactly.
Player *play_picture(World *world);

void press(Player *player, Key key);
// Each byte is a key, so "\r" is Enter and "\033" Escape.
void type(Player *player, const char *keys);
void mouse(Player *player, EventType event, Button button, int col, int row);
void click(Player *player, int col, int row);
void drag(Player *player, Button button, int col, int row, int to_col, int to_row);
// Clicks a word of the status line, or else an item of the open panel.
void click_on(Player *player, const char *text);
void resize_screen(Player *player, int cols, int rows);
// Fails the test if the command fails.
void command(Player *player, const char *line);

// Passes beats, or runs ticks, in the player's room. False if memory ran out.
bool advance(Player *player, uint64_t beats);
bool step(Player *player, uint64_t ticks);
// For setting a scene, behind the room's back.
World *writable_world(const Player *player);

const char *material_in_hand(const Player *player);
bool status_shows(const Player *player, const char *text);
