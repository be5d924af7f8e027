// What a puzzle adds to the screen: its bar, and outlines of its goals and its places to build.
#pragma once

#include "player/player.h"
#include "view/projection.h"
#include "view/ui.h"

void puzzle_hud_draw_areas(const Ui *ui, const Player *player, const Projection *projection);
void puzzle_hud_draw_bar(const Ui *ui, const Player *player);
