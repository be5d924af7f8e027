// The menu for players: what one does most, in plain words.
#pragma once

#include "player/player.h"

// Adds its entries to the open panel. False if memory ran out.
bool main_menu_add(Player *player);
