// The loop of play on a terminal.
#pragma once

#include "script/run.h"
#include "tui/tui.h"

// Takes the screen, plays until the run ends, a signal ends it or the terminal goes away, and
// restores the screen.
bool live_play(Tui *tui, Run *run, Error *error);
