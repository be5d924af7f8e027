// What a run is given: its first part, its hooks, and how long it lasts.
#pragma once

#include "script/playback.h"

typedef struct Run Run;

#define RUN_FOREVER INT64_MAX

// What needs the screen, which is drawn above this layer. All have the context of `screen`.
typedef struct {
    ScreenHooks screen;
    PictureWriter *write_picture;
    ClipWriter *write_clip;
    // If set, it is called after each command of a tape, and its pause.
    bool (*command_done)(void *context, const Run *run, Error *error);
    // If set, films the run: it is called at the frame rate while anything changes.
    bool (*frame)(void *context, const Run *run, Error *error);
    // The tape has ended, and the player is about to take over.
    bool (*hand_over)(void *context, const Run *run, Error *error);
} RunHooks;

// A player from solo_new, and the tape to play for them or NULL.
typedef struct {
    Player *player;
    const Tape *tape;
} RunPart;

typedef struct {
    RunPart part; // the run takes the player and their room; all else must outlive the run
    RunHooks hooks;
    Recorder *recorder;       // or NULL
    const Settings *settings; // applied once a person has the keys; or NULL
    bool attended;            // there is a person, whose work is kept
    int hold;                 // beats for which the world hangs still at the start
    int64_t ticks;            // how many to run once the tape has ended, or RUN_FOREVER
    const char *path;         // of the file that the world came from, or NULL
    bool resumed;             // the player has the tool and the camera of an earlier run
    const char *warning;      // about how it started, to show in place of the first hint; or NULL
    double framerate;         // of its film; 0 for the default
    bool restyled;            // a tape is shown in `glyphs`, whatever its own mode
    Glyphs glyphs;
    double slice; // seconds after which an advance or an input gives way, between ticks; 0: never
    bool unrestricted; // whoever takes over from the tape is, even if its player was not
    bool show_keys;
    bool timed; // run_step_time is wanted
    // If set, the run is a screensaver, and this gives what follows each tape.
    bool (*next_part)(void *context, RunPart *part, Error *error);
    void *next_context;
    // If set, gives the part that plays a demo for a player. It lasts until the next is asked for.
    bool (*open_demo)(void *context, const Player *viewer, RunPart *part, Error *error);
    void *demo_context;
} RunSetup;
