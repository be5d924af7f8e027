// Keeps a run's beats, its sixtieths of a second, in time with a clock, however slowly frames go.
#pragma once

#include "script/run.h"

// Runs the beats that are due, and moves `*beat_at`, the time of the last one. It gives up early
// when they are slow, to let keys and frames in. Returns whether anything may have changed.
bool tick_timer_advance(double *beat_at, Run *run, double (*clock)(void));
// When something will next change by itself; INFINITY at rest.
double tick_timer_due(double beat_at, const Run *run);
