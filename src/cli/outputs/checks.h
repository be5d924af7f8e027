// Whether a run may write its files, which is settled before it starts.
#pragma once

#include "cli/start.h"

// Each makes any missing folder, tries the place, and refuses one that would lose an input or
// another kind of file.

// Of -o or Output.
bool check_output(const Start *start, const char *path, bool taped, Format *format, Error *error);
bool check_screenshot(const Start *start, const char *path, Error *error);
bool check_record_and_stats(const Start *start, Error *error);
