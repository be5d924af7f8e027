// Reading a world or a stamp for a player.
#pragma once

#include "io/import.h"
#include "player/player.h"
#include "storage/current_file.h"

// How a file is read for this player.
ImportOptions loading_options(const Player *player);
// `confined` is as for name_to_read.
bool loading_world(Player *player, CurrentFile *current, bool confined, const char *name,
                   Error *error);
// The newest of the kept worlds.
bool loading_last_world(Player *player, Error *error);
bool loading_stamp(Player *player, bool confined, const char *name, Error *error);
