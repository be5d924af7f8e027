// What the mouse does outside the panels.
#pragma once

#include "player/player.h"

void mouse_handle(Player *player, const Event *event);
