// The small panels at the edges of the world: the minimap, a lens's legend, the inspector and the
// rewind bar.
#pragma once

#include "view/sheet.h"
#include "view/survey.h"

// `minimap` is kept from frame to frame. False if memory ran out.
bool gauges_draw(const Sheet *sheet, const Game *game, Survey *minimap);
