// A game's world stretched over a screen of any size, for the screensaver.
#pragma once

#include "player/player.h"
#include "script/overlay.h"
#include "view/ui.h"
#include "view/viewport_cache.h"

// Draws on a blank frame. `own` is the game's own screen, for its status line, and `cache` is kept
// from frame to frame. False if memory ran out.
bool scaled_view_draw(const Ui *ui, const Player *player, const Overlay *overlay, const Frame *own,
                      ViewportCache *cache);
