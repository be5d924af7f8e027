// Shows that the game is at work, while something keeps its next frame from being drawn.
#pragma once

#include "tui/tui.h"

typedef struct BusySign BusySign;

// NULL if memory ran out.
BusySign *busy_sign_new(Tui *tui);
// Takes NULL.
void busy_sign_free(BusySign *sign);

// The wait for the next frame counts from now, unless the sign is up already.
void busy_sign_start_wait(BusySign *sign);
// Ends that wait with tui_show. A copy of the frame is kept, on which to draw the sign.
void busy_sign_show_frame(BusySign *sign, const Frame *frame, bool at_rest);

// For a loop that is free while it waits. Shows the sign if that is due, and returns when to call
// again, by clock_now.
double busy_sign_update(BusySign *sign);

// For a loop that is itself at work. From the one to the other, a thread of the sign's own has the
// terminal, and the caller must use neither that nor the sign.
void busy_sign_begin(BusySign *sign);
void busy_sign_end(BusySign *sign);
