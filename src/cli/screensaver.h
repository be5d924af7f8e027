// The demos in turn, for ever.
#pragma once

#include "app/run.h"
#include "cli/options.h"

typedef struct Screensaver Screensaver;

// NULL if memory ran out.
Screensaver *screensaver_new(const Options *options);
// A run's `next_act`. An act may be used until the one after the next is asked for.
bool screensaver_next(void *screensaver, Act *act, Error *error);
void screensaver_free(Screensaver *screensaver);
