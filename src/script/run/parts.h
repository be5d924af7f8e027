// Who has a run's keys, from one part to the next: a tape, a demo or a person.
#pragma once

#include "script/run/state.h"

// Gives the film a frame, if anything may have changed since its last.
void run_film(Run *run);

void run_begin_part(Run *run, RunPart part);
void run_free_part(Run *run);
// For a run that starts with no tape.
bool run_begin_play(Run *run, Error *error);
// Goes on to the next part, the ticks asked for, or the person who was watching.
bool run_end_tape(Run *run, Error *error);

// If the player has asked for one, sets their game aside until it ends.
void run_begin_demo_if_wanted(Run *run);
// Does nothing if none is playing.
void run_end_demo(Run *run);
