// Shows that the game is at work, while something keeps its next frame from being drawn.
#pragma once

#include "tui/tui.h"

// A wait for the next frame. Times are by clock_now.
typedef struct {
    const Frame *frame; // the last one, on which the sign is drawn; NULL if there is none
    double since;
    double usual;    // how long the wait before it took
    bool for_key;    // the frame is to answer a key
    double shown_at; // when the sign was last shown; at first 0
} FrameWait;

// For a loop that is free while it waits. Shows the sign if that is due, and returns when to call
// again.
double busy_sign_update(Tui *tui, FrameWait *wait);

// For a loop that is itself at work. A thread of the sign's own has the terminal and the wait from
// busy_sign_begin to busy_sign_end, and only then.
typedef struct BusySign BusySign;

// NULL if there is no memory or no thread to be had. The others then do nothing.
BusySign *busy_sign_new(Tui *tui);
void busy_sign_free(BusySign *sign);
void busy_sign_begin(BusySign *sign, FrameWait *wait);
void busy_sign_end(BusySign *sign);
