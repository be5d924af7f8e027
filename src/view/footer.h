// The foot of the screen: the status line or the `:` line.
#pragma once

#include "app/run.h"
#include "view/sheet.h"

void footer_draw(const Sheet *sheet, const Game *game);
// The pointer and keys of a tape.
void overlay_draw(const Sheet *sheet, const Overlay *overlay);
