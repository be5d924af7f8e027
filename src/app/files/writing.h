// Writing a world or a stamp for the player, in the format of the path's ending.
#pragma once

#include "app/game.h"

// Tells the player where it went, and what the format dropped.
bool writing_do(Game *game, const World *world, const char *path, Error *error);
// Asks whether to replace a file. On yes, the command runs again in its form that does not ask.
bool writing_ask(Game *game, const char *command, const char *name, const char *path, Error *error);
// A tape that is played again need not ask about a file that it would leave exactly as it is.
bool writing_is_repeat(const Game *game, const World *world, const char *path);
