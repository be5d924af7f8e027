// Keeps a run's beats in time with a clock, whatever the frames do.
#pragma once

#include "app/run.h"

// Runs the beats that are due, and moves `*beat_at`, the time of the last one. It gives up early
// when they are slow, to let keys and frames in. Returns whether anything may have changed.
bool metronome_advance(double *beat_at, Run *run, double (*clock)(void));
// When something will next change by itself; INFINITY at rest.
double metronome_due(double beat_at, const Run *run);
