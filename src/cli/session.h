// One run of the program from its options to its outputs, on the terminal or headless.
#pragma once

#include "cli/options.h"

// Prints what goes wrong, once the terminal is restored. If a signal ended it, it dies of that.
bool session_run(const Options *options);
// The one line that an error is.
void session_report(const Error *error);
