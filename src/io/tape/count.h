// Counts a tape's commands without parsing them, so that one past the limit is refused at once.
#pragma once

#include "io/tape/steps.h"

// Follows each Source, if there is a loader. Other mistakes are left for the parser.
bool tape_check_length(const Document *document, TapeLoader *loader, Error *error);
