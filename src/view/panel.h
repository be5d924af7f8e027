// Draws the open menu: the palette, the help, a list, the picker or a question.
#pragma once

#include "view/canvas.h"

void panel_draw(const Canvas *canvas, const Game *game);
