// Shows that the game is at work, while one command keeps the live loop from drawing. A thread of
// its own has the terminal and the view from busy_sign_begin to busy_sign_end, and only then.
#pragma once

#include "tui/tui.h"
#include "view/view.h"

typedef struct BusySign BusySign;

// NULL if there is no memory or no thread to be had. The others then do nothing.
BusySign *busy_sign_new(Tui *tui, View *view);
void busy_sign_free(BusySign *sign);
void busy_sign_begin(BusySign *sign);
void busy_sign_end(BusySign *sign);
