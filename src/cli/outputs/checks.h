// Whether a run may write its files, which is settled before it starts.
#pragma once

#include "cli/start.h"

// Each tries the place, and refuses one that would lose an input.

// Of -o or Output.
bool check_output(const Start *start, const char *path, Format *format, Error *error);
bool check_screenshot(const Start *start, const char *path, Error *error);
bool check_record_and_stats(const Start *start, Error *error);
