// The clipboard is a small world that never ticks, so a stamp on disk is an ordinary save.
#pragma once

#include "app/game.h"

typedef enum { TURN_NONE, TURN_MIRROR, TURN_UPSIDE_DOWN, TURN_CLOCKWISE, TURN_ANTICLOCKWISE } Turn;

// A new world of the area's cells, turned. NULL if memory ran out.
World *clip_copy(const World *world, Rect area, Turn turn);
// Lays a clip's cells, but for its air, on a world. Materials go by name.
void clip_paste(const World *clip, World *world, Point corner);
// For each kind of a clip, the world's of the same name, or air.
void clip_kinds(const World *clip, const World *world, Kind kinds[MAX_KINDS + 1]);

// Where the clipboard would land: about the cursor.
Rect clipboard_place(const Game *game);
// Pastes there, as one undo step.
void clipboard_paste(Game *game);
