// Using a tool: from its going down, through each move, to its coming up.
#pragma once

#include "player/player.h"

void stroke_press(Player *player, StrokeSource source, ToolKind tool, bool erasing);
// Moves the cursor, and with it any tool that is down: to that `exact` cell, or to its character.
void stroke_move(Player *player, Point cell, bool exact);
// Finishes the stroke. A shape, a fill or a paste is made only now, so a drag can aim it.
void stroke_release(Player *player);
// Does once what a held tool does in each tick.
void stroke_pour(Player *player);
// Tells the room what to do in each tick from now on. Call it when an event has been handled.
void stroke_hold(Player *player);

// What the active tool would do, from a point to the cursor.
Edit stroke_edit(const Player *player, Point from);
// The same, at the cursor alone.
Edit stroke_dab(const Player *player);
// The cells from the anchor to the cursor, in whole characters.
Rect stroke_area(const Player *player);

// Where the clipboard would land: about the cursor.
Rect clipboard_place(const Player *player);
// Pastes there, as one undo step.
void clipboard_paste(Player *player);
