// Walks a tape, and turns its repeats, texts and drags into single events and whole beats.
#pragma once

#include "io/tape/tape.h"

// TAPE_ITEM_STEP is a step that is not made of events and pauses.
typedef enum {
    TAPE_ITEM_EVENT,
    TAPE_ITEM_PAUSE,
    TAPE_ITEM_STEP,
    TAPE_ITEM_COMMAND_DONE,
    TAPE_ITEM_END
} TapeItemType;

typedef struct {
    TapeItemType type;
    Event event;
    int64_t beats;
    const Step *step; // that it comes from, unless it is a pause or the end
} TapeItem;

typedef struct {
    int start;
    int left;
} TapeLoop;

// Start from `{.tape = tape}`.
typedef struct {
    const Tape *tape;
    bool marks_ends; // give TAPE_ITEM_COMMAND_DONE after each command that plays, and its pause
    bool command_ended;
    int at;
    int64_t done;  // of the step: events, or bytes of its text
    int64_t owed;  // tape time to pass before the next event; the rounding carries over
    Event pointer; // its place, and the button that is down
    Event drag_from;
    bool drag_paused;
    TapeLoop loops[TAPE_MAX_DEPTH];
    int depth;
} TapeCursor;

TapeItem tape_cursor_next(TapeCursor *cursor);
// A tape's time in the nearest whole beats.
int64_t tape_time_in_beats(int64_t time);
