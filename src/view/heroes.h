// Heroes in characters: a stick figure where dots would not read, and health and breath above each.
#pragma once

#include "view/picture.h"
#include "view/ui.h"

bool heroes_need_figures(PictureStyle style, const Projection *projection);
// Over a picture of the world that fills the frame from its top left.
void heroes_draw(const Ui *ui, const World *world, const Picture *picture);
