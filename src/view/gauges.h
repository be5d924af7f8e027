// What is laid over the top of the world, which is mostly sky: the minimap, the rewind bar, a
// lens's legend, the inspector and notices.
#pragma once

#include "view/sheet.h"
#include "view/survey.h"

// `minimap` is kept from frame to frame. False if memory ran out.
bool gauges_draw(const Sheet *sheet, const Game *game, Survey *minimap);
void notice_draw(const Sheet *sheet, const Game *game);
