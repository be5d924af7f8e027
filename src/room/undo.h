// Changes that undo can take back. Alone, a player undoes by the history's snapshots, which take
// back the time since as well. In company they undo by the log of strokes, which touches nothing of
// another's.
#pragma once

#include "room/action.h"
#include "room/state.h"

// A step of the whole world. False if memory ran out.
bool undo_begin_step(struct Room *room, int player);
// A step that is a stroke. False if memory ran out.
bool undo_begin_stroke(struct Room *room, int player);
// As world_edit and clip_paste.
bool undo_edit(struct Room *room, int player, const Edit *edit);
void undo_paste(struct Room *room, int player, const World *clip, Point corner);
// As clip_turn.
bool undo_turn(struct Room *room, const Action *action);
// The snapshots hold one player's steps alone, so a change by another forgets them.
void undo_set_author(struct Room *room, int player);

typedef enum {
    UNDO_NOTHING,
    UNDO_STROKE,   // cells have changed in place
    UNDO_MOVED_ON, // there was a stroke, but none of it was as it had been left
    UNDO_SNAPSHOT, // the world may be another
    UNDO_OUT_OF_MEMORY,
} UndoResult;

UndoResult undo_back(struct Room *room, int player);
UndoResult undo_forward(struct Room *room, int player);
