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
// The last frame again, saying for how long the game has been busy. It looks at no player and no
// world. NULL if there is no such frame.
const Frame *view_draw_busy(View *view, Display display, double seconds);
