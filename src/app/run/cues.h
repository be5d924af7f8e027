// Walks a tape, and turns its repeats, texts and drags into single events and whole beats.
#pragma once

#include "io/tape/tape.h"

// CUE_STEP is a step that is not made of events and pauses.
typedef enum { CUE_EVENT, CUE_PAUSE, CUE_STEP, CUE_END } CueType;

typedef struct {
    CueType type;
    Event event;
    int64_t beats;
    const Step *step; // that it comes from, unless it is a pause or the end
} Cue;

typedef struct {
    int start;
    int left;
} Loop;

// Start from `{.tape = tape}`.
typedef struct {
    const Tape *tape;
    int at;
    int64_t done;  // of the step: events, or bytes of its text
    int64_t owed;  // tape time to pass before the next event; the rounding carries over
    Event pointer; // its place, and the button that is down
    Event drag_from;
    bool drag_paused;
    Loop loops[TAPE_MAX_DEPTH];
    int depth;
} Cues;

Cue cues_next(Cues *cues);
// A tape's time in the nearest whole beats.
int64_t cues_beats(int64_t time);
