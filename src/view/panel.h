// Draws the open menu: the palette, the help, a list, the picker or a question.
#pragma once

#include "view/sheet.h"
#include "view/survey.h"

// `likeness` and `inks` are for the picker's preview, whose world may have materials of its own.
// False if memory ran out.
bool panel_draw(const Sheet *sheet, const Game *game, Survey *likeness, Inks *inks);
