// A game with its tape player, recorder and kept worlds: all that the live and headless loops
// drive. Time is counted in beats. A beat is a sixtieth of a second of a tape, and at normal speed
// one tick of the world; beats go on while the world is paused. The same events at the same beats
// give the same world, however the beats are batched.
#pragma once

#include "io/error.h"
#include "io/event.h"

typedef struct Game Game;
typedef struct Run Run;

#define RUN_FOREVER INT64_MAX

// An event from a person, at the present beat. While a tape plays, `p` freezes it, `q` leaves, and
// a resize waits for its end: until then the game's screen is the tape's, to be padded or cropped.
void run_input(Run *run, Event event);
// Any number of beats costs nothing while run_idle is positive. Stops early once the run is over.
void run_advance(Run *run, int64_t beats);
// How many beats may pass with nothing changing, on screen or off, unless there is input:
// 0 while things move, RUN_FOREVER at rest. Ask again after each input and advance.
int64_t run_idle(const Run *run);
// Beats to a second of real time. It changes when a tape with a PlaybackSpeed ends.
double run_rate(const Run *run);
// The player quit, the ticks asked for have passed, or something failed.
bool run_is_over(const Run *run);

Game *run_game(const Run *run);

// What a viewer sees of a tape, over the game.
typedef struct {
    bool playing, frozen;
    bool pointer, pressed; // whether to draw the pointer, and whether a button is down
    int col, row;
    char keys[48]; // those pressed lately, as printable text; may be empty
} Overlay;

const Overlay *run_overlay(const Run *run);
