// Passes a run's beats, in the largest batches that its tape, its film and its limits allow.
#include "script/run.h"
#include "script/run/parts.h"

enum { HIDDEN_BATCH = 8 };

static double playback_speed(const Run *run) {
    return run->playback.overlay.playing ? run->playback.speed : 1;
}

static int64_t sooner(int64_t beats, uint64_t other) {
    return other < (uint64_t)beats ? (int64_t)other : beats;
}

// Too few to overshoot the tick limit, so that only a lone beat is ever cut short.
static uint64_t beats_to_limit(const Clock *clock) {
    if (clock->tick_limit == UINT64_MAX || clock->paused) return BEATS_FOREVER;
    const uint64_t beats = clock_ticks_left(clock) * BEATS_PER_SECOND / clock_top_rate(clock);
    return beats ? beats : 1;
}

// How many beats may pass before the run itself has something to do.
static int64_t beats_to_next_task(const Run *run) {
    const Playback *playback = &run->playback;
    int64_t beats = run->last_beat == RUN_FOREVER ? RUN_FOREVER : run->last_beat - run->beats;
    if (playback->tape) beats = sooner(beats, (uint64_t)playback->pause);
    if (run->hold) beats = sooner(beats, (uint64_t)run->hold);
    if (playback->overlay.keys_beats) beats = sooner(beats, (uint64_t)playback->overlay.keys_beats);
    return sooner(beats, beats_to_limit(clock_of(run)));
}

static uint64_t beats_at_rest(const Run *run) {
    if (run->playback.overlay.glide.left) return 0;
    return run->hold ? BEATS_FOREVER : player_idle_beats(run->game.player);
}

int64_t run_idle(const Run *run) {
    if (run->playback.overlay.frozen) return RUN_FOREVER;
    if (run->playback.hidden || run_work(run).left) return 0;
    return sooner(sooner(beats_to_next_task(run), beats_at_rest(run)),
                  storage_idle_beats(&run->game.storage));
}

// With no beats, it goes on with the ticks that are waiting.
static void advance_room(Run *run, int64_t beats, bool working) {
    Room *room = run->game.player->room;
    const bool timed = working && run->setup.timed;
    const TimeSpent start = timed ? clock_spent() : (TimeSpent){0};
    if (!(beats ? room_advance(room, (uint64_t)beats) : room_resume(room)))
        run->failed = !fail(&run->error, "out of memory");
    if (timed) clock_add_since(&run->step_time, start);
    game_watch(&run->game);
}

// Passes at least one beat, and says how many.
static int64_t pass(Run *run, int64_t beats) {
    Playback *playback = &run->playback;
    const uint64_t resting = beats_at_rest(run);
    const bool shown = !playback->hidden;
    film_clock_set_speed(&run->film_clock, run->beats, playback_speed(run));
    beats = sooner(beats, (uint64_t)beats_to_next_task(run));
    if (resting)
        beats = sooner(beats, resting);
    else if (!shown)
        beats = sooner(beats, HIDDEN_BATCH);
    // Ticks are dropped from one beat at a time.
    if (!resting && (run->game.slicer.drops || run->game.slicer.limit)) beats = 1;
    if (shown && run->setup.hooks.frame) {
        if (film_clock_next_frame(&run->film_clock, run->beats) == run->beats) run_film(run);
        if (run->unfilmed || !resting)
            beats =
                sooner(beats, (uint64_t)(film_clock_next_frame(&run->film_clock, run->beats + 1) -
                                         run->beats));
    }
    run->unfilmed |=
        !resting || (uint64_t)beats == resting || beats == playback->overlay.keys_beats;
    if (run->hold)
        run->hold -= beats;
    else
        advance_room(run, beats, !resting);
    if (playback->tape) playback->pause -= beats;
    overlay_age(&playback->overlay, beats);
    if (shown) run->beats += beats;
    return beats;
}

static void play_next(Run *run) {
    const PlaybackResult result = playback_next(&run->playback, &run->error);
    const RunHooks *hooks = &run->setup.hooks;
    run->unfilmed |= result == PLAYBACK_PLAYED;
    if (result == PLAYBACK_COMMAND_DONE && !run->playback.hidden &&
        !hooks->command_done(hooks->screen.context, run, &run->error))
        run->failed = true;
    if (result == PLAYBACK_FAILED || (result == PLAYBACK_ENDED && !run_end_tape(run, &run->error)))
        run->failed = true;
    run_begin_demo_if_wanted(run);
}

int64_t run_advance(Run *run, int64_t beats) {
    const Playback *playback = &run->playback;
    const double deadline = end_of_slice(run);
    if (playback->overlay.frozen) return beats;
    int64_t passed = 0;
    while (!run_is_over(run)) {
        set_slicer(run, deadline);
        if (clock_of(run)->work.left) {
            advance_room(run, 0, clock_of(run)->work.kind == WORK_BEATS);
        } else if (playback->tape && !playback->pause) {
            play_next(run);
        } else if (playback->hidden) {
            pass(run, RUN_FOREVER);
        } else if (run->game.slicer.unfinished.left) {
            game_resume_work(&run->game);
            run->unfilmed = true;
        } else if (passed < beats) {
            passed += pass(run, beats - passed);
        } else {
            break;
        }
        if (deadline > 0 && clock_now() >= deadline) break;
    }
    return passed;
}

double run_rate(const Run *run) {
    return BEATS_PER_SECOND * playback_speed(run);
}

double run_tick_rate(const Run *run) {
    const Clock *clock = clock_of(run);
    const bool due = !clock->paused && !run->playback.hidden && !run->playback.overlay.frozen &&
                     !beats_at_rest(run) && (!clock->work.left || clock->work.kind == WORK_BEATS);
    return due ? clock_rate(clock) * run_rate(run) / BEATS_PER_SECOND : 0;
}
