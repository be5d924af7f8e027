// All that a run writes for -o, --stats, Output and Screenshot.
#pragma once

#include "cli/start.h"

typedef struct Outputs Outputs;

// Refuses now whatever could be seen to fail later. NULL on failure.
Outputs *outputs_open(const Start *start, Error *error);
double outputs_framerate(const Outputs *outputs);
RunHooks outputs_hooks(Outputs *outputs);
// Has outputs_finish anything to write or to say?
bool outputs_are_pending(const Outputs *outputs);
// Writes every file that it can. Says on standard error what a conversion drops.
bool outputs_finish(Outputs *outputs, const Run *run, Error *error);
void outputs_free(Outputs *outputs);
