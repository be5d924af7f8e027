// The foot of the screen: the status line or the `:` line, and what is said above it.
#pragma once

#include "app/run.h"
#include "view/canvas.h"

void footer_draw(const Canvas *canvas, const Game *game);
// The pointer and keys of a tape.
void overlay_draw(const Canvas *canvas, const Overlay *overlay);
