// Chooses what to send when a whole frame is more than the link can take.
#pragma once

#include "view/frame.h"

#include <stddef.h>

// All zeros is a new one.
typedef struct {
    Frame shown;     // what the terminal will show: the steps below bring it nearer to the wanted
    long resume[3];  // where each sweep of the screen stopped, so that no part of it starves
    long bytes_left; // of this frame's budget, by estimate
    Tile pen;        // the last tile taken
    long pen_at;
} Triage;

// Starts a frame. One of a new size starts from a blank screen. False if memory ran out.
bool triage_begin(Triage *triage, const Frame *wanted, size_t budget);
// Takes every change if they all fit, and says whether they did. If not, take the next two steps.
bool triage_take_all(Triage *triage, const Frame *wanted);
// The status line, whatever it costs, then the cursor's surroundings, then panels.
void triage_take_urgent(Triage *triage, const Frame *wanted);
// Changes of shape in rough shades, then exact shades.
void triage_take_rest(Triage *triage, const Frame *wanted);

// The screen has been disturbed, and is to be taken as blank. It also frees all memory.
void triage_forget(Triage *triage);
