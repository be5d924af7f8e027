// Prints the results of a run. Check knows nothing of skipped tests, so its own output is not used.
#pragma once

#include <check.h>
#include <stdbool.h>

// Starts the message of a test that ended because it cannot run here.
#define SKIP_PREFIX "SKIP "

// Prints each failure and a summary, and with `tap` a TAP line for each test too. Each line of the
// file `skipped_parts` is "TEST # SKIP REASON". Returns how many tests failed.
int report_results(SRunner *runner, const char *skipped_parts, bool tap);
