// Strokes that a player holds still, while the shared world runs on, until a body is finished. They
// go to a private, paused room of the same size, which gives them undo, and are then pasted at
// once.
#pragma once

#include "room/room.h"

// NULL if memory ran out.
Room *draft_new(const Room *over);
// The draft for a room whose world has changed, and has moved `shift` to the right: the same one if
// that still suits. NULL if its strokes do not fit, or memory ran out. The old one is not freed.
Room *draft_follow(Room *draft, const Room *over, int shift);
// Is it an action for the draft, while there is one? The rest go to the real room.
bool draft_takes(const Action *action);
ActionResult draft_apply(Room *draft, Action action);
// A clip of what has been drawn, and its place. NULL if there is nothing, or memory ran out.
World *draft_copy(const Room *draft, Point *corner);
