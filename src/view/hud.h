// What is laid over the top of the world, which is mostly sky: the minimap, the rewind bar, a
// lens's legend, the inspector and notices.
#pragma once

#include "view/ui.h"
#include "view/viewport_cache.h"

// `minimap` is kept from frame to frame. False if memory ran out.
bool hud_draw(const Ui *ui, const Player *player, ViewportCache *minimap);
void notice_draw(const Ui *ui, const Player *player);
