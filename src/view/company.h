// The other players of a room: their cursors, their marks on the minimap, and what they say.
#pragma once

#include "player/player.h"
#include "view/projection.h"
#include "view/ui.h"

// Over the world, and under the player's own cursor.
void company_draw_cursors(const Ui *ui, const Player *player, const Projection *projection);
// Over the minimap, which shows all of the world.
void company_draw_marks(const Ui *ui, const Player *player, Box minimap);
void company_draw_chat(const Ui *ui, const Player *player);
