// The status line's layout: the view draws these labels, and a click on one runs its command.
#pragma once

#include "player/player.h"

typedef enum {
    LABEL_MATERIAL,  // the current one, which begins the line
    LABEL_FAVOURITE, // one of the strip
    LABEL_MORE,      // ends the strip
    LABEL_FLAG,      // something to notice: "pen down", "paused", "x2", "-3.5s"
    LABEL_BUTTON,    // the tool, "menu", "?"
} LabelRole;

typedef struct {
    LabelRole role;
    char text[32]; // ASCII, to be cropped to the box
    char line[48];
    Kind kind; // of LABEL_MATERIAL and LABEL_FAVOURITE; the eraser is KIND_AIR
    Box box;
} Label;

enum { STATUS_LABELS = 32 };

typedef struct {
    Label labels[STATUS_LABELS];
    int count;
} Status;

void status_lay_out(const Player *player, Status *status);
// The same for a clip, which is a rewind that is to look like play: it has no pause and no counter.
void status_lay_out_clip(const Player *player, Status *status);

// The bars at the top of the screen are a puzzle's, the rewind bar and a lens's legend, in that
// order.
int top_bar_rows(const Player *player);
// The minimap, which shows the whole world in its pixels. Empty unless it is showing.
Box minimap_box(const Player *player);
// The track of the rewind bar, which takes the top row while the world is in
// its past. There is room for a title to its left and, on a wide screen, advice to its right.
Box rewind_track(const Player *player);
