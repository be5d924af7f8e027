// Draws a game: its world, the cursor, the status line and the panels.
#pragma once

#include "player/player.h"
#include "script/overlay.h"
#include "view/display.h"
#include "view/frame.h"

// Remembers its last frame, so as to work out only what has changed. A game may have many.
typedef struct View View;

// NULL if memory ran out.
View *view_new(void);
void view_free(View *view);

// The whole picture for a screen of the given size, to which the player's own is scaled. It depends
// on the arguments alone, and lasts until the next call. NULL if memory ran out.
const Frame *view_draw(View *view, const Player *player, const Overlay *overlay, Display display,
                       int cols, int rows);
// Says on a finished frame for how long the game has been busy.
void view_draw_busy(Frame *frame, Display display, double seconds);
