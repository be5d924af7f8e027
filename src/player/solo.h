// Playing alone is a room with one player.
#pragma once

#include "player/player.h"

// NULL if memory ran out.
Player *solo_new(const RoomSetup *room_setup, const PlayerSetup *player_setup);
// Frees the room too.
void solo_free(Player *player);
