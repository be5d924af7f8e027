// Draws the open menu: the palette, the help, a list, the picker or a question.
#pragma once

#include "view/ui.h"
#include "view/viewport_cache.h"

// `preview_cache` and `colors` are for the picker's preview, whose world may have materials of its
// own. False if memory ran out.
bool panel_draw(const Ui *ui, const Player *player, ViewportCache *preview_cache,
                ColorCache *colors);
