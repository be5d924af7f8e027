// How a world with no size of its own keeps up with the terminal.
#pragma once

#include "app/game.h"

// If the world is automatic, grows it to the screen at each edge where nothing would spill.
void growth_follow_screen(Game *game);
