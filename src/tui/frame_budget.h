// Chooses what to send when a whole frame is more than the link can take.
#pragma once

#include "view/frame.h"

#include <stddef.h>

// All zeros is a new one.
typedef struct {
    Frame shown;     // what the terminal will show: the steps below bring it nearer to the wanted
    long resume[3];  // where each sweep of the screen stopped, so that every part gets a turn
    long bytes_left; // of this frame's budget, by estimate
    Tile pen;        // the last tile taken
    long pen_at;
} FrameBudget;

// Starts a frame. One of a new size starts from a blank screen. False if memory ran out.
bool frame_budget_begin(FrameBudget *budget, const Frame *wanted, size_t bytes);
// Takes every change if they all fit, and says whether they did. If not, take the next two steps.
bool frame_budget_take_all(FrameBudget *budget, const Frame *wanted);
// The status line, whatever it costs, then the tiles near the cursor, then panels.
void frame_budget_take_urgent(FrameBudget *budget, const Frame *wanted);
// Changes of shape in rough shades, then exact shades.
void frame_budget_take_rest(FrameBudget *budget, const Frame *wanted);

// The screen has been disturbed, and is to be taken as blank. It also frees all memory.
void frame_budget_forget(FrameBudget *budget);
