// Draws the open menu: the palette, the help, a list, the picker or a question.
#pragma once

#include "view/picture.h"
#include "view/ui.h"

// `thumbnail` is kept from frame to frame, for the picker. False if memory ran out.
bool panel_draw(const Ui *ui, const Player *player, Picture *thumbnail);
