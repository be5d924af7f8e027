// What the parts of a run share.
#pragma once

#include "app/files.h"
#include "app/game.h"
#include "app/run.h"
#include "app/run/cues.h"
#include "io/tape/pattern.h"

// A tape in play.
typedef struct {
    Cues cues;
    int64_t pause;    // beats before it goes on
    bool hidden;      // time passes unseen, as fast as it can
    const Step *wait; // or NULL
    int64_t patience; // beats before that wait gives up
    Pattern *pattern;
    const Step *asker;   // set off a save whose question is still open; or NULL
    const char *caption; // or NULL
    int64_t keys_life;   // beats for which the overlay keeps its keys
} Player;

struct Run {
    RunSetup setup;
    Game *game;
    const Tape *tape; // NULL once it has ended
    Player player;
    Overlay overlay;
    Event screen; // the viewer's, as a resize that waits for the end of the tape

    Files files;
    bool took_path; // a command has, since the player last cleared this

    int64_t beats;       // that have been shown
    int64_t last_beat;   // the run ends there
    int64_t hold;        // beats before the game's own time starts
    uint64_t first_tick; // of those that were asked for
    double tape_beats;   // roughly
    double rate;         // of the tape and its film, in beats a second
    double frame_beats;
    bool unfilmed; // something may have changed since the last frame

    bool left, failed;
    Error error;
    RunReport report;
};

#define ESCAPE_EVENT ((Event){.type = EVENT_KEY, .key = K_ESCAPE})

// run.c
// Goes on to the next act, the ticks asked for, or the player.
bool run_end_tape(Run *run, Error *error);

// beats.c
// Films a frame, if anything may have changed since the last.
void run_film(Run *run);

// input.c
void run_deliver(Run *run, Event event);
bool run_bind(Run *run, Key key, const char *line, Error *error);
bool run_apply_settings(Run *run, bool keep_hand, Error *error);
// The game's hook of that name.
bool run_path_command(Game *game, const Command *command, const char *argument, Error *error);
// Lets the keeper and the recorder catch up with the game.
void run_watch(Run *run);
// Tells the player of the run's first fault.
void run_note_fault(Run *run, const Error *fault);

// player.c
// Does the tape's next thing, or starts a pause. False at its end.
bool player_act(Run *run);

// overlay.c
void overlay_show(Run *run, Event event);
void overlay_age(Run *run, int64_t beats);

// wait.c
bool wait_begin(Player *player, const Step *step, Error *error);
// Ends the wait if it is over, or pauses until that may be so. False if it timed out.
bool wait_go_on(Run *run, Error *error);
void wait_end(Player *player);
