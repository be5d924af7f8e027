#include "room/undo.h"

#include "room/clip.h"
#include "room/geometry.h"

static bool is_alone(const struct Room *room) {
    return members_playing(&room->members) <= 1;
}

static bool is_vast(int64_t cells) {
    enum { MOST_LOGGED_CELLS = 1 << 18 };
    return cells > MOST_LOGGED_CELLS;
}

// Gives the log that is to have a change of so many cells, or NULL. Unless the change is vast, the
// caller goes on to say which they are. One who is alone has the history to undo a vast one by.
static StrokeLog *log_for(struct Room *room, int64_t cells) {
    if (!room->strokes || !is_vast(cells)) return room->strokes;
    if (is_alone(room)) return NULL;
    stroke_log_expect_vast(room->strokes, room->world, history_store(room->history));
    return room->strokes;
}

static void count_span(void *cells, int y, int left, int right) {
    (void)y;
    *(int64_t *)cells += right + 1 - left;
}

static StrokeLog *expect_edit(struct Room *room, const Edit *edit) {
    if (!room->strokes || !edit_paints(edit)) return NULL;
    int64_t cells = 0;
    edit_trace(room->world, edit, WORLD_MAX_SIDE, count_span, &cells);
    StrokeLog *log = log_for(room, cells);
    if (!is_vast(cells)) stroke_log_expect_edit(log, room->world, edit);
    return log;
}

void undo_set_author(struct Room *room, int player) {
    if (room->author != player) history_forget_steps(room->history);
    room->author = player;
}

bool undo_begin_step(struct Room *room, int player) {
    undo_set_author(room, player);
    return history_checkpoint(room->history, room->world);
}

bool undo_begin_stroke(struct Room *room, int player) {
    if (room->strokes && !room->attempt.puzzle)
        stroke_log_begin(room->strokes, player, is_alone(room));
    return !is_alone(room) || undo_begin_step(room, player);
}

// The history cannot replay what the budget allowed, so it takes the result.
static bool edit_puzzle(struct Room *room, int player, const Edit *edit) {
    Attempt *attempt = &room->attempt;
    if (!budget_edit(&attempt->budget, attempt->puzzle, room->world, edit, &attempt->refusal))
        return false;
    attempt->judged = false;
    undo_set_author(room, player);
    room_write_tag(room);
    history_changed(room->history, room->world);
    room->edits++;
    return true;
}

bool undo_edit(struct Room *room, int player, const Edit *edit) {
    Edit applied = *edit;
    applied.paused = room->clock.paused;
    applied.spared_heroes = members_heroes(&room->members);
    if (room->attempt.puzzle) return edit_puzzle(room, player, &applied);
    StrokeLog *log = expect_edit(room, edit);
    const bool changed = history_edit(room->history, room->world, &applied);
    if (log) stroke_log_commit(log, room->world, player, edit->kind);
    if (changed) undo_set_author(room, player);
    room->edits += changed;
    return changed;
}

void undo_paste(struct Room *room, int player, const World *clip, Point corner) {
    const int64_t cells = (int64_t)world_width(clip) * world_height(clip);
    StrokeLog *log = log_for(room, cells);
    undo_set_author(room, player);
    if (log && !is_vast(cells)) stroke_log_expect_paste(log, room->world, clip, corner);
    clip_paste(clip, room->world, corner);
    world_find_heroes(room->world);
    if (log) stroke_log_commit(log, room->world, player, -1);
}

bool undo_turn(struct Room *room, const Action *action) {
    const Rect from = action->turn.area;
    const int64_t cells = (int64_t)from.width * from.height;
    StrokeLog *log = log_for(room, cells);
    const Point corner = action->turn.corner,
                size = point_turn((Point){from.width, from.height}, action->turn.how);
    const Edit areas[] = {
        rect_as_edit(from, SHAPE_BLOCK),
        rect_as_edit((Rect){corner.x, corner.y, abs(size.x), abs(size.y)}, SHAPE_BLOCK)};
    undo_set_author(room, action->player);
    for (int i = 0; log && !is_vast(cells) && i < 2; i++)
        stroke_log_expect_edit(log, room->world, &areas[i]);
    const bool turned = clip_turn(room->world, from, corner, action->turn.how);
    if (log) stroke_log_commit(log, room->world, action->player, -1);
    return turned;
}

static bool may_use_snapshots(const struct Room *room, int player) {
    return room->author == player &&
           (is_alone(room) || room->members.of[player].role == ROLE_OWNER);
}

static UndoResult by_log(struct Room *room, int player, int changed) {
    if (changed <= 0) return changed ? UNDO_NOTHING : UNDO_MOVED_ON;
    undo_set_author(room, player);
    return UNDO_STROKE;
}

UndoResult undo_back(struct Room *room, int player) {
    const LoggedStroke *last = room->strokes ? stroke_log_last(room->strokes, player) : NULL;
    const bool snapshot = may_use_snapshots(room, player) && history_undos(room->history);
    const bool in_the_past = history_ticks_ahead(room->history) > 0;
    if (last && !(snapshot && (in_the_past || (last->has_snapshot && is_alone(room)))))
        return by_log(room, player, stroke_log_undo(room->strokes, room->world, player));
    if (!snapshot) return UNDO_NOTHING;
    if (last && !in_the_past) stroke_log_drop_last(room->strokes, player);
    return history_undo(room->history, &room->world) ? UNDO_SNAPSHOT : UNDO_OUT_OF_MEMORY;
}

UndoResult undo_forward(struct Room *room, int player) {
    if (may_use_snapshots(room, player) && history_redos(room->history))
        return history_redo(room->history, &room->world) ? UNDO_SNAPSHOT : UNDO_OUT_OF_MEMORY;
    if (!room->strokes) return UNDO_NOTHING;
    return by_log(room, player, stroke_log_redo(room->strokes, room->world, player));
}
