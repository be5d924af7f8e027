#include "script/tape_cursor.h"

#include "core/scree.h"
#include "io/keys.h"

#include <stdlib.h>

int64_t tape_time_in_beats(int64_t time) {
    return (time + TAPE_BEAT / 2) / TAPE_BEAT;
}

static bool leave_step(TapeCursor *cursor) {
    const Step *step = &cursor->tape->steps.items[cursor->at++];
    cursor->command_ended = cursor->marks_ends && step->ends_command && step->type < STEP_SPEED;
    cursor->done = 0;
    return false;
}

static bool emit_event(TapeCursor *cursor, Event event, TapeItem *item) {
    if (event.type != EVENT_KEY && event.type != EVENT_KEY_UP && event.type != EVENT_PASTE &&
        event.type != EVENT_RESIZE) {
        if (event.col == AT_POINTER) {
            const Event unplaced = event;
            event = cursor->pointer;
            event.type = unplaced.type;
        }
        if (event.type != EVENT_PRESS) event.button = cursor->pointer.button;
        cursor->pointer = event;
        if (event.type == EVENT_RELEASE) cursor->pointer.button = BUTTON_NONE;
    }
    *item = (TapeItem){
        .type = TAPE_ITEM_EVENT, .event = event, .step = &cursor->tape->steps.items[cursor->at]};
    return true;
}

static bool next_repetition(TapeCursor *cursor, const Step *step, TapeItem *item) {
    if (cursor->done == step->count) return leave_step(cursor);
    cursor->done++;
    cursor->owed += step->time;
    return emit_event(cursor, step->event, item);
}

static bool next_character(TapeCursor *cursor, const Step *step, TapeItem *item) {
    Event event = step->event;
    const size_t length = utf8_decode(step->text + cursor->done, &event.key);
    if (!length) return leave_step(cursor);
    cursor->done += (int64_t)length;
    cursor->owed += step->time;
    return emit_event(cursor, event, item);
}

// Halves round up, so a drag the other way passes the same characters.
static int part_way(int from, int to, int64_t done, int64_t moves) {
    return (int)((2 * (from * (moves - done) + to * done) + moves) / (2 * moves));
}

static Point fine_place(Event event) {
    return (Point){event_x(&event), event_y(&event)};
}

static Event move_part_way(Event from, Event to, int64_t done, int64_t moves) {
    Event move = {.type = EVENT_MOVE, .exact = from.exact || to.exact};
    if (move.exact) {
        const int x = part_way(fine_place(from).x, fine_place(to).x, done, moves);
        const int y = part_way(fine_place(from).y, fine_place(to).y, done, moves);
        move.col = x / CHARACTER_PARTS, move.part_col = (uint8_t)(x % CHARACTER_PARTS);
        move.row = y / CHARACTER_PARTS, move.part_row = (uint8_t)(y % CHARACTER_PARTS);
    } else {
        move.col = part_way(from.col, to.col, done, moves);
        move.row = part_way(from.row, to.row, done, moves);
    }
    if (done == moves) move = to, move.type = EVENT_MOVE;
    return move;
}

// One move for each character crossed, or for each eighth of one if a place has a fraction.
static int64_t count_moves(Event from, const Step *step) {
    const Point start = fine_place(from), end = fine_place(step->event);
    const int stride = from.exact || step->event.exact ? CHARACTER_PARTS / 8 : CHARACTER_PARTS;
    const int moves = max_int(abs(end.x - start.x), abs(end.y - start.y)) / stride;
    return max_int64(min_int64(moves, step->time / TAPE_BEAT), 1);
}

// At most one move a beat, each after its share of the time.
static bool next_move(TapeCursor *cursor, const Step *step, TapeItem *item) {
    if (!cursor->done) cursor->drag_from = cursor->pointer;
    const int64_t moves = count_moves(cursor->drag_from, step);
    if (cursor->done == moves) return leave_step(cursor);
    cursor->drag_paused = !cursor->drag_paused;
    if (cursor->drag_paused) {
        cursor->owed += step->time * (cursor->done + 1) / moves - step->time * cursor->done / moves;
        return false;
    }
    cursor->done++;
    return emit_event(cursor, move_part_way(cursor->drag_from, step->event, cursor->done, moves),
                      item);
}

static void enter_loop(TapeCursor *cursor, int count) {
    if (count) {
        cursor->loops[cursor->depth++] = (TapeLoop){cursor->at, count};
        return;
    }
    for (int open = 1; open;) {
        const StepType type = cursor->tape->steps.items[++cursor->at].type;
        open += (type == STEP_REPEAT) - (type == STEP_END_REPEAT);
    }
}

static void end_loop(TapeCursor *cursor) {
    TapeLoop *loop = &cursor->loops[cursor->depth - 1];
    if (--loop->left)
        cursor->at = loop->start;
    else
        cursor->depth--;
}

// False if it went on through the tape but has no item yet.
static bool advance_in_step(TapeCursor *cursor, const Step *step, TapeItem *item) {
    switch (step->type) {
    case STEP_EVENT: return next_repetition(cursor, step, item);
    case STEP_TYPE: return next_character(cursor, step, item);
    case STEP_DRAG: return next_move(cursor, step, item);
    case STEP_SLEEP: cursor->owed += step->time; break;
    case STEP_REPEAT: enter_loop(cursor, step->count); break;
    case STEP_END_REPEAT: end_loop(cursor); break;
    default:
        *item = (TapeItem){.type = TAPE_ITEM_STEP, .step = step};
        leave_step(cursor);
        return true;
    }
    return leave_step(cursor);
}

TapeItem tape_cursor_next(TapeCursor *cursor) {
    for (TapeItem item;;) {
        const int64_t beats = tape_time_in_beats(cursor->owed);
        cursor->owed -= beats * TAPE_BEAT;
        if (beats) return (TapeItem){.type = TAPE_ITEM_PAUSE, .beats = beats};
        if (cursor->command_ended) {
            cursor->command_ended = false;
            return (TapeItem){.type = TAPE_ITEM_COMMAND_DONE};
        }
        if (cursor->at == cursor->tape->steps.count) return (TapeItem){.type = TAPE_ITEM_END};
        if (advance_in_step(cursor, &cursor->tape->steps.items[cursor->at], &item)) return item;
    }
}
