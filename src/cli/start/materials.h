// The materials of a run: the built-in ones, the user's, the tape's and the options', in that
// order.
#pragma once

#include "cli/options.h"
#include "script/recorder.h"

// The text of each file that it reads is added to `origin`, for a recording to carry.
bool start_read_materials(Materials *materials, Origin *origin, const Options *options,
                          const Tape *tape, Error *error);
