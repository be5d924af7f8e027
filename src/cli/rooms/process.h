// A room's own process, which outlives any terminal.
#pragma once

#include "net/address.h"
#include "player/player.h"

// Forks it, with a copy of the player and their room, and closes this process's hold on the
// address. Gives a socket on which to say hello as that player, or -1.
int room_process_start(Player *player, Listening *listening, Error *error);
