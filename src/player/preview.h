// What the current tool would do, for the view to lay over the world.
#pragma once

#include "player/player.h"

typedef enum {
    PREVIEW_NONE,
    PREVIEW_TIP,       // the brush around the cursor: to be drawn lightly, as it is always there
    PREVIEW_SHAPE,     // a line, box, ellipse, fill or paste that has yet to be made
    PREVIEW_SELECTION, // the outline of the selection
} PreviewRole;

typedef struct {
    Rect cells;
    PreviewRole role;
    Kind kind; // what would be painted there
} PreviewSpan;

// Later spans lie on top of earlier ones.
typedef LIST(PreviewSpan) Preview;

// Replaces the list with what is in view. With no `tip`, the brush is left out. If memory runs out,
// so are some spans.
void preview_trace(const Player *player, bool tip, Preview *preview);
