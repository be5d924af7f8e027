// The loop of play on a terminal.
#pragma once

#include "script/run.h"
#include "tui/busy_sign.h"

// Takes the screen, and plays until the run ends, a signal ends it or the terminal goes away. It is
// for the caller to restore the screen.
bool live_play(Tui *tui, BusySign *sign, Run *run, Error *error);
