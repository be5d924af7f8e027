// Where the tape that a Source command names is found.
#pragma once

#include "io/paths.h"
#include "io/tape/scan.h"

// As in VHS a path starts from the current directory. Failing that, it is beside the tape `from`.
bool source_scan_path(TapeScanner *scanner, const char *from, Path *path);
