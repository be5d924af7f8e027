// The inside of a run, for the files of this folder.
#pragma once

#include "io/clock.h"
#include "script/film_clock.h"
#include "script/run_setup.h"

struct Run {
    RunSetup setup;
    Game game;
    Playback playback;
    Event screen; // the viewer's, as a resize that waits for the end of the tape
    // While a demo plays, the player's own game waits here. It is not used until it is moved back.
    struct {
        Game game;
        Playback playback;
    } waiting;

    int64_t beats;       // that have been shown
    int64_t last_beat;   // the run ends there
    int64_t hold;        // beats before the room's own time starts
    uint64_t first_tick; // of those that were asked for
    double tape_beats;   // roughly
    FilmClock film_clock;
    bool unfilmed; // something may have changed since the last frame
    TimeSpent step_time;

    bool left, failed;
    Error error;
};

static inline const Clock *clock_of(const Run *run) {
    return player_clock(run->game.player);
}

static inline double end_of_slice(const Run *run) {
    return run->setup.slice > 0 ? clock_now() + run->setup.slice : 0;
}

// The next ticks belong to a tape, or to a person who has the keys.
static inline void set_slicer(Run *run, double deadline) {
    run->game.slicer.deadline = deadline;
    run->game.slicer.drops = run->setup.attended && !run->playback.overlay.playing;
}
