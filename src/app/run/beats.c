// A run's time: how many beats pass at once, and which of them are filmed.
#include "app/run/state.h"
#include "io/clock.h"

#include <math.h>

enum { HIDDEN_BATCH = 8, ACTS_BETWEEN_CLOCKS = 64 };

// The longest that one advance spends on what takes no beats, so that a viewer can always leave.
static const double UNSEEN_SECONDS = 0.1;

static int64_t sooner(int64_t beats, uint64_t other) {
    return other < (uint64_t)beats ? (int64_t)other : beats;
}

void run_film(Run *run) {
    const RunHooks *hooks = &run->setup.hooks;
    if (!hooks->frame || !run->unfilmed) return;
    run->unfilmed = false;
    if (!hooks->frame(hooks->context, run, &run->error)) run->failed = true;
}

// Frames fall on a fixed grid, so a film does not depend on how the beats were batched.
static int64_t next_frame(const Run *run, int64_t from) {
    const double frame = floor(((double)from - 1) / run->frame_beats) + 1;
    const int64_t beat = (int64_t)ceil(frame * run->frame_beats);
    return beat > from ? beat : from;
}

// Too few to overshoot the tick limit, so that only a lone beat is ever cut short.
static uint64_t beats_to_limit(const Game *game) {
    if (game->tick_limit == UINT64_MAX || game->paused) return BEATS_FOREVER;
    const uint64_t fastest = (uint64_t)game->tick_rate << max_int(game->speed, 0);
    const uint64_t beats = (game->tick_limit - game->ticks) * BEATS_PER_SECOND / fastest;
    return beats ? beats : 1;
}

// How many beats may pass before the run itself has something to do.
static int64_t beats_to_next_duty(const Run *run) {
    int64_t beats = run->last_beat == RUN_FOREVER ? RUN_FOREVER : run->last_beat - run->beats;
    if (run->tape) beats = sooner(beats, (uint64_t)run->player.pause);
    if (run->hold) beats = sooner(beats, (uint64_t)run->hold);
    if (run->player.keys_life) beats = sooner(beats, (uint64_t)run->player.keys_life);
    return sooner(beats, beats_to_limit(run->game));
}

static uint64_t beats_at_rest(const Run *run) {
    return run->hold ? BEATS_FOREVER : game_idle_beats(run->game);
}

int64_t run_idle(const Run *run) {
    if (run->overlay.frozen) return RUN_FOREVER;
    if (run->player.hidden) return 0;
    return sooner(sooner(beats_to_next_duty(run), beats_at_rest(run)), files_idle_beats(run->game));
}

static void advance_game(Run *run, int64_t beats, bool working) {
    const bool timed = working && run->setup.timed;
    const double start = timed ? clock_seconds(CLOCK_PROCESS_CPUTIME_ID) : 0;
    if (!game_advance(run->game, (uint64_t)beats))
        run->failed = !fail(&run->error, "out of memory");
    if (timed) run->report.step_seconds += clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
    run_watch(run);
}

// Passes at least one beat, and says how many.
static int64_t pass(Run *run, int64_t beats) {
    const uint64_t resting = beats_at_rest(run);
    const bool shown = !run->player.hidden;
    beats = sooner(beats, (uint64_t)beats_to_next_duty(run));
    if (resting)
        beats = sooner(beats, resting);
    else if (!shown)
        beats = sooner(beats, HIDDEN_BATCH);
    if (shown && run->setup.hooks.frame) {
        if (next_frame(run, run->beats) == run->beats) run_film(run);
        if (run->unfilmed || !resting)
            beats = sooner(beats, (uint64_t)(next_frame(run, run->beats + 1) - run->beats));
    }
    run->unfilmed |= !resting || (uint64_t)beats == resting || beats == run->player.keys_life;
    if (run->hold)
        run->hold -= beats;
    else
        advance_game(run, beats, !resting);
    if (run->tape) run->player.pause -= beats;
    overlay_age(run, beats);
    if (shown) run->beats += beats;
    return beats;
}

void run_advance(Run *run, int64_t beats) {
    double deadline = 0;
    for (int acts = 0; !run_is_over(run) && !run->overlay.frozen;) {
        if (run->tape && !run->player.pause) {
            if (!player_act(run) && !run_end_tape(run, &run->error)) run->failed = true;
            if (++acts % ACTS_BETWEEN_CLOCKS) continue;
        } else if (run->player.hidden) {
            pass(run, RUN_FOREVER);
        } else if (beats > 0) {
            beats -= pass(run, beats);
            continue;
        } else {
            return;
        }
        const double now = clock_seconds(CLOCK_MONOTONIC);
        if (deadline <= 0) deadline = now + UNSEEN_SECONDS;
        if (now > deadline) return;
    }
}
