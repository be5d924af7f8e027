// The demos in turn, for ever.
#pragma once

#include "cli/options.h"
#include "script/run.h"

typedef struct Screensaver Screensaver;

// NULL if memory ran out.
Screensaver *screensaver_new(const Options *options);
// A run's `next_part`. A part may be used until the one after the next is asked for.
bool screensaver_next(void *screensaver, RunPart *part, Error *error);
void screensaver_free(Screensaver *screensaver);
