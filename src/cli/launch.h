// Takes a run from its options to its outputs, on the terminal or headless.
#pragma once

#include "cli/options.h"

// Prints what goes wrong, once the terminal is restored. If a signal ended it, it dies of that.
bool launch_run(const Options *options);
