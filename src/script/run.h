// A game and its tape from start to finish: all that the live and headless loops drive. Time is
// counted in beats. The same events at the same beats give the same world, however the beats are
// batched.
#pragma once

#include "io/clock.h"
#include "script/film_clock.h"
#include "script/run_setup.h"

// Plays what the tape does at its first beat. NULL on failure.
Run *run_new(const RunSetup *setup, Error *error);
// Keeps the player's work. False if something ended the run early.
bool run_finish(Run *run, Error *error);
void run_free(Run *run);

// An event from a person, at the present beat. While a tape plays, `p` freezes it, `q` leaves, and
// a resize waits for its end: until then the player's screen is the tape's, to be scaled.
void run_input(Run *run, Event event);
// Tells what the person's terminal can show. Call it before each event and each frame.
void run_follow_terminal(Run *run, GlyphSupport support);
// Any number of beats costs nothing while run_idle is positive. Returns how many passed: fewer if
// the run ends, or its slice of time does. With none, it does what takes no beats.
int64_t run_advance(Run *run, int64_t beats);
// How many beats may pass with nothing changing, on screen or off, unless there is input:
// 0 while things move, RUN_FOREVER at rest. Ask again after each input and advance.
int64_t run_idle(const Run *run);
// The ticks that a slice has left for the next. Escape ends a person's step or rewind.
TickWork run_work(const Run *run);
// How many ticks should now run in a second of real time; 0 if none are due.
double run_tick_rate(const Run *run);
// Beats to a second of real time. It follows a tape's PlaybackSpeed.
double run_rate(const Run *run);
// The player quit, the ticks asked for have passed, or something failed.
bool run_is_over(const Run *run);
// Call when other players may have changed the room.
void run_watch(Run *run);
// Call it before other players act on its room, so that their steps and rewinds have time to run.
void run_begin_slice(Run *run);
// Starts to keep the world now: the process is about to stop.
void run_flush(Run *run);

const Game *run_game(const Run *run);
const Player *run_player(const Run *run);
const Overlay *run_overlay(const Run *run);
// The time spent on ticks.
TimeSpent run_step_time(const Run *run);
// How long a film of the run is so far.
double run_seconds(const Run *run);
// From 0 to 1, roughly.
double run_progress(const Run *run);
