#include "app/run/cues.h"

#include "core/scree.h"
#include "io/keys.h"

#include <math.h>
#include <stdlib.h>

int64_t cues_beats(int64_t time) {
    return (time + TAPE_BEAT / 2) / TAPE_BEAT;
}

static bool leave_step(Cues *cues) {
    cues->at++;
    cues->done = 0;
    return false;
}

static bool give_event(Cues *cues, Event event, Cue *cue) {
    if (event.type != EVENT_KEY && event.type != EVENT_PASTE && event.type != EVENT_RESIZE) {
        if (event.col == AT_POINTER) event.col = cues->pointer.col, event.row = cues->pointer.row;
        if (event.type != EVENT_PRESS) event.button = cues->pointer.button;
        cues->pointer = event;
        if (event.type == EVENT_RELEASE) cues->pointer.button = BUTTON_NONE;
    }
    *cue = (Cue){.type = CUE_EVENT, .event = event, .step = &cues->tape->steps.items[cues->at]};
    return true;
}

static bool next_repetition(Cues *cues, const Step *step, Cue *cue) {
    if (cues->done == step->count) return leave_step(cues);
    cues->done++;
    cues->owed += step->time;
    return give_event(cues, step->event, cue);
}

static bool next_character(Cues *cues, const Step *step, Cue *cue) {
    Event event = step->event;
    const size_t length = utf8_decode(step->text + cues->done, &event.key);
    if (!length) return leave_step(cues);
    cues->done += (int64_t)length;
    cues->owed += step->time;
    return give_event(cues, event, cue);
}

// One move for each character crossed, but at most one a beat, each after its share of the time.
static bool next_move(Cues *cues, const Step *step, Cue *cue) {
    if (!cues->done) cues->drag_from = cues->pointer;
    const Event from = cues->drag_from;
    const int across = step->event.col - from.col, down = step->event.row - from.row;
    int64_t moves = max_int(abs(across), abs(down));
    if (moves > step->time / TAPE_BEAT) moves = step->time / TAPE_BEAT;
    if (!moves) moves = 1;
    if (cues->done == moves) return leave_step(cues);
    cues->drag_paused = !cues->drag_paused;
    if (cues->drag_paused) {
        cues->owed += step->time * (cues->done + 1) / moves - step->time * cues->done / moves;
        return false;
    }
    const double part = (double)++cues->done / (double)moves;
    return give_event(cues,
                      (Event){.type = EVENT_MOVE,
                              .col = from.col + (int)lround(across * part),
                              .row = from.row + (int)lround(down * part)},
                      cue);
}

static void enter_loop(Cues *cues, int count) {
    if (count) {
        cues->loops[cues->depth++] = (Loop){cues->at, count};
        return;
    }
    for (int open = 1; open;) {
        const StepType type = cues->tape->steps.items[++cues->at].type;
        open += (type == STEP_REPEAT) - (type == STEP_END_REPEAT);
    }
}

static void end_loop(Cues *cues) {
    Loop *loop = &cues->loops[cues->depth - 1];
    if (--loop->left)
        cues->at = loop->start;
    else
        cues->depth--;
}

// False if it went on through the tape but has no cue yet.
static bool work_on(Cues *cues, const Step *step, Cue *cue) {
    switch (step->type) {
    case STEP_EVENT: return next_repetition(cues, step, cue);
    case STEP_TYPE: return next_character(cues, step, cue);
    case STEP_DRAG: return next_move(cues, step, cue);
    case STEP_SLEEP: cues->owed += step->time; break;
    case STEP_REPEAT: enter_loop(cues, step->count); break;
    case STEP_END_REPEAT: end_loop(cues); break;
    default:
        *cue = (Cue){.type = CUE_STEP, .step = step};
        leave_step(cues);
        return true;
    }
    return leave_step(cues);
}

Cue cues_next(Cues *cues) {
    for (Cue cue;;) {
        const int64_t beats = cues_beats(cues->owed);
        cues->owed -= beats * TAPE_BEAT;
        if (beats) return (Cue){.type = CUE_PAUSE, .beats = beats};
        if (cues->at == cues->tape->steps.count) return (Cue){.type = CUE_END};
        if (work_on(cues, &cues->tape->steps.items[cues->at], &cue)) return cue;
    }
}
