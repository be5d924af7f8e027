// Draws the open menu: the palette, the help, a list, the picker or a question.
#pragma once

#include "view/sheet.h"

void panel_draw(const Sheet *sheet, const Game *game);
