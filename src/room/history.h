// Undo, redo and rewind. Whatever changes the world goes through here, or is reported here.
// Results depend only on the order of calls: not on the machine, nor on how ticks are batched.
#pragma once

#include "core/scree.h"
#include "room/history/snapshot.h"

enum {
    HISTORY_BUDGET = 256 << 20,
    HISTORY_UNDO_STEPS = 200,
    HISTORY_REWIND_TICKS = 60 * 60,
};

typedef struct History History;

// Starts from the world as it is. With a budget of 0 it keeps nothing, and costs nothing.
// NULL if memory ran out.
History *history_new(World *world, size_t budget);
void history_free(History *history);
// The memory held, which stays within the budget unless one undo step alone is larger.
size_t history_bytes(const History *history);
// For snapshots of the caller's own, which share their tiles and their budget with the history's.
SnapshotStore *history_store(History *history);

// What the caller knows of the world. It is part of the next change that is reported, and undo
// and rewind bring it back along with the cells.
void history_set_tag(History *history, HistoryTag tag);
HistoryTag history_tag(const History *history);

// Playing. After a rewind, each of these plays on from there, and the future that it gives up
// becomes an undo step.

// As world_step and world_edit.
bool history_step(History *history, World *world, uint64_t ticks);
bool history_edit(History *history, World *world, const Edit *edit);
// Call after any other change to the same world: a paste, new edges, a new seed.
void history_changed(History *history, World *world);
// Call after the world was resized, or another was put in its place.
void history_replaced(History *history, World *world);

// Undo. Going back or forth may free *world and put another, of any size and materials, in its
// place.

// Call before a change that undo should take back: a whole stroke, a reset, an open, a resize.
// False if memory ran out.
bool history_checkpoint(History *history, World *world);
// False if there is no such step, or memory ran out.
bool history_undo(History *history, World **world);
bool history_redo(History *history, World **world);
void history_forget_steps(History *history);
int history_undos(const History *history);
int history_redos(const History *history);

// Rewind. It counts only ticks in which something moved, so a long rest uses none of it up.

// Goes back (below 0) or forward by up to so many ticks, and may replace *world as undo does.
// False if it could not move. Pause the clock, or the next tick plays on from there.
bool history_scrub(History *history, World **world, int ticks);
// Does the part of that which takes no ticks, and gives the number still to be scrubbed forward.
bool history_scrub_near(History *history, World **world, int ticks, int *left);
// How far a scrub could go back, and forward; the latter is 0 in the present.
int history_ticks_behind(const History *history);
int history_ticks_ahead(const History *history);
// During a rewind, a copy of the world as it was when that began. NULL if memory ran out.
World *history_copy_present(const History *history);
