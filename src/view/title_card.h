// Draws the card that an empty world opens with.
#pragma once

#include "player/player.h"
#include "view/ui.h"

void title_card_draw(const Ui *ui, const Player *player);
