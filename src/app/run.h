// A game with its tape player, recorder and kept worlds: all that the live and headless loops
// drive. Time is counted in beats. A beat is a sixtieth of a second of a tape, and at normal speed
// one tick of the world; beats go on while the world is paused. The same events at the same beats
// give the same world, however the beats are batched.
#pragma once

#include "core/scree.h"
#include "io/error.h"
#include "io/event.h"
#include "io/settings.h"
#include "io/tape/tape.h"

#include <stdio.h>

typedef struct Game Game;
typedef struct Run Run;

#define RUN_FOREVER INT64_MAX

// What needs the screen, which is drawn above this layer.
typedef struct {
    void *context;
    // The game's screen as text, which the caller frees. NULL if memory ran out.
    char *(*screen_text)(void *context, const Run *run);
    bool (*screenshot)(void *context, const Run *run, const char *path, Error *error);
    bool (*write_picture)(const World *world, FILE *stream, Error *error);
    // If set, films the run: it is called at the frame rate while anything changes.
    bool (*frame)(void *context, const Run *run, Error *error);
    // The tape has ended, and the player is about to take over.
    bool (*hand_over)(void *context, const Run *run, Error *error);
} RunHooks;

// A game, and the tape to play on it or NULL.
typedef struct {
    Game *game;
    const Tape *tape;
} Act;

typedef struct {
    Act act; // the run takes the game; all else must outlive the run
    RunHooks hooks;
    struct Recorder *recorder; // or NULL
    const Settings *settings;  // applied once the player has the game; or NULL
    bool attended;             // there is a player, whose work is kept
    int hold;                  // beats for which the world hangs still at the start
    int64_t ticks;             // how many to run once the tape has ended, or RUN_FOREVER
    const char *path;          // of the file that the world came from, or NULL
    bool resumed;              // the game has the hand and the camera of an earlier run
    double framerate;          // of its film; 0 for the default
    bool show_keys;
    bool timed; // the report needs `step_seconds`
    // If set, the run is a screensaver, and this gives what follows each tape.
    bool (*next_act)(void *context, Act *act, Error *error);
    void *next_context;
} RunSetup;

// Finds what can be known to go wrong in a tape's commands before it plays.
bool run_check_tape(const Tape *tape, Error *error);
// Could the tape undo or rewind? If not, an unattended game needs no history.
bool run_needs_history(const Tape *tape, int rows);

// Plays what the tape does at its first beat. NULL on failure.
Run *run_new(const RunSetup *setup, Error *error);
// Keeps the player's work. False if something ended the run early.
bool run_finish(Run *run, Error *error);
void run_free(Run *run);

// An event from a person, at the present beat. While a tape plays, `p` freezes it, `q` leaves, and
// a resize waits for its end: until then the game's screen is the tape's, to be padded or cropped.
void run_input(Run *run, Event event);
// Any number of beats costs nothing while run_idle is positive. Passes fewer if the run ends, or if
// a tape's hidden or instant steps take long.
void run_advance(Run *run, int64_t beats);
// How many beats may pass with nothing changing, on screen or off, unless there is input:
// 0 while things move, RUN_FOREVER at rest. Ask again after each input and advance.
int64_t run_idle(const Run *run);
// Beats to a second of real time. It changes when a tape with a PlaybackSpeed ends.
double run_rate(const Run *run);
// The player quit, the ticks asked for have passed, or something failed.
bool run_is_over(const Run *run);

Game *run_game(const Run *run);

typedef struct {
    double step_seconds; // processor time spent on ticks
    // Each is empty, or the first trouble of its kind that did not stop the run. A fault fails it.
    Error warning, fault;
} RunReport;

const RunReport *run_report(const Run *run);
// How long a film of the run is so far.
double run_seconds(const Run *run);
// From 0 to 1, roughly.
double run_progress(const Run *run);

// What a viewer sees of a tape, over the game.
typedef struct {
    bool playing, frozen;
    bool idle;             // it has yet to show a key or a click, so the cursor is not drawn
    bool fills;            // the world is stretched to the viewer's screen, not padded or cropped
    bool pointer, pressed; // whether to draw the pointer, and whether a button is down
    int col, row;
    char keys[48]; // those pressed lately, as printable text; may be empty
} Overlay;

const Overlay *run_overlay(const Run *run);
