// A game's world stretched over a screen of any size, for the screensaver.
#pragma once

#include "app/run.h"
#include "view/sheet.h"
#include "view/survey.h"

// Draws on a blank sheet. `own` is the game's own screen, for its status line, and `survey` is kept
// from frame to frame. False if memory ran out.
bool poster_draw(const Sheet *sheet, const Game *game, const Overlay *overlay, const Frame *own,
                 Survey *survey);
