// Runs with no terminal and no waiting.
#pragma once

#include "script/run.h"

// Returns once the run is over, or gives the signal that asked it to stop; otherwise 0.
// A long run shows its progress if standard error is a terminal.
int headless_play(Run *run);
