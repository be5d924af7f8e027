// What is laid over the top of the world, which is mostly sky: the minimap, the rewind bar, a
// lens's legend, the inspector and notices.
#pragma once

#include "view/picture.h"
#include "view/ui.h"

// `minimap` is kept from frame to frame. False if memory ran out.
bool hud_draw(const Ui *ui, const Player *player, Picture *minimap);
void notice_draw(const Ui *ui, const Player *player);
