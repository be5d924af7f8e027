// The last row of the screen: the status line or the `:` line.
#pragma once

#include "player/player.h"
#include "script/overlay.h"
#include "view/ui.h"

void status_line_draw(const Ui *ui, const Player *player);
// The pointer and keys of a tape.
void overlay_draw(const Ui *ui, const Overlay *overlay);
// Over the end of the status line.
void status_line_draw_busy(const Ui *ui, double seconds);
