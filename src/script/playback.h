// Plays a tape on a game, one item at a time. Whoever drives it passes the beats of each pause.
#pragma once

#include "script/game.h"
#include "script/tape_cursor.h"
#include "script/wait.h"

typedef struct {
    const Tape *tape; // NULL once it has ended
    Game *game;
    ScreenHooks screen;
    bool show_keys; // and the pointer, whatever the tape says

    TapeCursor cursor;
    int64_t pause; // beats before it goes on
    bool hidden;   // time passes unseen, as fast as it can
    double speed;  // as PlaybackSpeed last set it
    Wait wait;
    const Step *asker;   // set off a save whose question is still open; or NULL
    const char *caption; // or NULL
    Overlay overlay;
} Playback;

typedef enum {
    PLAYBACK_PLAYED, // an event or a step, which may have changed the screen
    PLAYBACK_PAUSED,
    PLAYBACK_COMMAND_DONE, // only if the cursor marks that
    PLAYBACK_ENDED,
    PLAYBACK_FAILED,
} PlaybackResult;

// Does the tape's next thing, or starts a pause.
PlaybackResult playback_next(Playback *playback, Error *error);
