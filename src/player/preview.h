// What the current tool would do, for the view to lay over the world.
#pragma once

#include "player/player.h"

typedef enum {
    GHOST_NONE,
    GHOST_TIP,       // the brush around the cursor: to be drawn lightly, as it is always there
    GHOST_SHAPE,     // a line, box, ellipse, fill or paste that has yet to be made
    GHOST_SELECTION, // the outline of the selection
} GhostRole;

typedef struct {
    uint8_t role; // a GhostRole
    Kind kind;    // what would be painted there
} Ghost;

// Fills one for each pixel of the view, top row first: camera.cols by 2 * camera.rows.
void preview_draw(const Player *player, Ghost *pixels);
