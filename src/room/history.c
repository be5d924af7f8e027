#include "room/history.h"

#include "room/history/timeline.h"

#include <stdlib.h>
#include <string.h>

// The step nearest to the present is last.
typedef struct {
    Snapshot *steps[HISTORY_UNDO_STEPS];
    int count;
} Stack;

struct History {
    SnapshotStore store;
    Timeline timeline;
    Stack undo, redo;
    size_t budget;
};

static void drop_farthest(History *history, Stack *stack) {
    snapshot_release(&history->store, stack->steps[0]);
    memmove(stack->steps, stack->steps + 1, (size_t)--stack->count * sizeof(Snapshot *));
}

static void drop_all(History *history, Stack *stack) {
    while (stack->count) snapshot_release(&history->store, stack->steps[--stack->count]);
}

static void push(History *history, Stack *stack, Snapshot *snapshot) {
    if (stack->count == HISTORY_UNDO_STEPS) drop_farthest(history, stack);
    stack->steps[stack->count++] = snapshot_share(snapshot);
}

static void add_undo_step(History *history, Snapshot *snapshot) {
    drop_all(history, &history->redo);
    push(history, &history->undo, snapshot);
}

// The newest key frame stays: it is what the next snapshot shares its tiles with anyway.
static void keep_to_budget(History *history) {
    Timeline *timeline = &history->timeline;
    while (timeline_forget_before(timeline, timeline->now - HISTORY_REWIND_TICKS)) continue;
    while (history_bytes(history) > history->budget) {
        if (timeline_forget_before(timeline, timeline->now)) continue;
        Stack *stack = history->undo.count > 1 ? &history->undo : &history->redo;
        if (stack->count <= 1) return;
        drop_farthest(history, stack);
    }
}

// Makes the present a key frame, and returns it for as long as it stays the store's latest.
static Snapshot *take_key(History *history, World *world) {
    Snapshot *key = history->budget ? snapshot_take(&history->store, world) : NULL;
    timeline_add_key(&history->timeline, key);
    snapshot_release(&history->store, key);
    return key;
}

static void take_key_if_due(History *history, World *world) {
    // Costly key frames are spaced out, so that a full rewind fits in half of the budget.
    if (!timeline_wants_key(&history->timeline, history->budget / 2 / HISTORY_REWIND_TICKS)) return;
    take_key(history, world);
    keep_to_budget(history);
}

static void resume_from_past(History *history) {
    if (history_ticks_ahead(history) == 0) return;
    add_undo_step(history, timeline_newest_key(&history->timeline));
    timeline_forget_future(&history->timeline);
}

History *history_new(World *world, size_t budget) {
    History *history = calloc(1, sizeof *history);
    if (!history) return NULL;
    history->timeline.store = &history->store;
    history->budget = budget;
    take_key(history, world);
    return history;
}

void history_free(History *history) {
    if (!history) return;
    history_forget_steps(history);
    timeline_clear(&history->timeline);
    snapshot_store_close(&history->store);
    free(history);
}

size_t history_bytes(const History *history) {
    return history->store.spent + history->timeline.spent;
}

SnapshotStore *history_store(History *history) {
    return &history->store;
}

void history_set_tag(History *history, HistoryTag tag) {
    history->store.tag = tag;
}

HistoryTag history_tag(const History *history) {
    return history->store.tag;
}

bool history_step(History *history, World *world, uint64_t ticks) {
    if (!history->budget) return world_step(world, ticks);
    bool whole = true;
    while (ticks > 0) {
        resume_from_past(history);
        const bool still = world_is_still(world);
        const uint64_t batch = still ? ticks : 1;
        whole &= world_step(world, batch);
        timeline_add_ticks(&history->timeline, batch, still);
        if (!still) take_key_if_due(history, world);
        ticks -= batch;
    }
    return whole;
}

bool history_edit(History *history, World *world, const Edit *edit) {
    resume_from_past(history);
    const bool changed = world_edit(world, edit);
    timeline_add_edit(&history->timeline, edit);
    take_key_if_due(history, world);
    return changed;
}

void history_changed(History *history, World *world) {
    resume_from_past(history);
    take_key(history, world);
    keep_to_budget(history);
}

void history_replaced(History *history, World *world) {
    history_changed(history, world);
}

bool history_checkpoint(History *history, World *world) {
    resume_from_past(history);
    Snapshot *present = take_key(history, world);
    if (present) add_undo_step(history, present);
    keep_to_budget(history);
    return present || !history->budget;
}

static bool travel(History *history, World **world, Stack *from, Stack *to) {
    Snapshot *present = from->count ? snapshot_take(&history->store, *world) : NULL;
    if (!present) return false;
    Snapshot *target = from->steps[from->count - 1];
    const bool restored = snapshot_restore(&history->store, target, world);
    if (restored) {
        from->count--;
        push(history, to, present);
        timeline_add_key(&history->timeline, target);
        snapshot_release(&history->store, target);
    }
    snapshot_release(&history->store, present);
    keep_to_budget(history);
    return restored;
}

bool history_undo(History *history, World **world) {
    resume_from_past(history);
    return travel(history, world, &history->undo, &history->redo);
}

bool history_redo(History *history, World **world) {
    if (history_redos(history) == 0) return false;
    return travel(history, world, &history->redo, &history->undo);
}

void history_forget_steps(History *history) {
    drop_all(history, &history->undo);
    drop_all(history, &history->redo);
}

int history_undos(const History *history) {
    const int count = history->undo.count;
    return count + (history_ticks_ahead(history) > 0 && count < HISTORY_UNDO_STEPS);
}

int history_redos(const History *history) {
    return history_ticks_ahead(history) > 0 ? 0 : history->redo.count;
}

bool history_scrub_near(History *history, World **world, int ticks, int *left) {
    // The present is kept whole, to come back to or to undo to.
    if (ticks < 0 && history_ticks_ahead(history) == 0) history_changed(history, *world);
    const int behind = history_ticks_behind(history), ahead = history_ticks_ahead(history);
    if (ticks < -behind) ticks = -behind;
    if (ticks > ahead) ticks = ahead;
    Timeline *timeline = &history->timeline;
    const int64_t moment = timeline->now + ticks, near = timeline_approach(timeline, moment);
    *left = (int)(moment - near);
    return ticks != 0 && (near == timeline->now || timeline_seek(timeline, world, near));
}

bool history_scrub(History *history, World **world, int ticks) {
    int left;
    return history_scrub_near(history, world, ticks, &left) &&
           (!left || timeline_seek(&history->timeline, world, history->timeline.now + left));
}

int history_ticks_behind(const History *history) {
    const Timeline *timeline = &history->timeline;
    const int64_t kept = timeline_start(timeline), window = timeline->end - HISTORY_REWIND_TICKS;
    return (int)(timeline->now - (kept > window ? kept : window));
}

int history_ticks_ahead(const History *history) {
    return (int)(history->timeline.end - history->timeline.now);
}

World *history_copy_present(const History *history) {
    const Snapshot *present = timeline_newest_key(&history->timeline);
    return present ? snapshot_world(present) : NULL;
}
