// Gives a game the user's settings.
#pragma once

#include "app/game.h"
#include "io/settings.h"

// Runs the settings that are commands and binds the keys; options are left to the caller.
// A failure names the file and the line.
bool preferences_apply(Game *game, const Settings *settings, Error *error);
