// What the mouse does outside the panels.
#pragma once

#include "app/game.h"

void mouse_handle(Game *game, const Event *event);
