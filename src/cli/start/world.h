// The world that a run starts from.
#pragma once

#include "cli/options.h"
#include "io/formats.h"
#include "script/recorder.h"

typedef struct {
    const Options *options;
    const Step *step;     // the tape's own world, if it is the one to start from
    Origin *origin;       // gets where the world came from
    Format *input_format; // gets the format of FILE
} WorldSource;

// Leaves *world NULL for an empty one that follows the screen.
bool start_make_world(const WorldSource *source, const ImportOptions *import, World **world,
                      Error *error);
