// A run's life and its time.
#include "app/run/recorder.h"
#include "app/run/state.h"
#include "io/clock.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_FRAMERATE = 30, HIDDEN_BATCH = 8, ACTS_BETWEEN_CLOCKS = 64 };

// The longest that one advance spends on what takes no beats, so that a viewer can always leave.
static const double UNSEEN_SECONDS = 0.1;

static int64_t sooner(int64_t beats, uint64_t other) {
    return other < (uint64_t)beats ? (int64_t)other : beats;
}

static void begin_act(Run *run, Act act) {
    Game *game = run->game = act.game;
    game->run = run;
    game->run_path_command = run_path_command;
    files_attach(&run->files, game);
    run->files.confined = act.tape;
    run->files.write_picture = run->setup.hooks.write_picture;
    run->tape = act.tape;
    run->player = (Player){.cues.tape = act.tape};
    run->overlay = (Overlay){.playing = act.tape};
    run->unfilmed = true;
}

static void free_game(Run *run) {
    Error unused;
    if (run->game->files) files_detach(run->game, &unused);
    player_free(&run->player);
    game_free(run->game);
}

static void count_down(Run *run) {
    if (run->setup.ticks == RUN_FOREVER) return;
    Game *game = run->game;
    run->first_tick = game->ticks;
    game->tick_limit = game->ticks + (uint64_t)run->setup.ticks;
    // With nobody to play on from a pause, the same time passes in beats.
    if (game->paused && (run->overlay.playing || !run->setup.attended))
        run->last_beat = run->beats + run->setup.ticks;
}

// A tape must not leave behind what would reach any file at the player's next key.
static void disarm(Run *run) {
    const Game *game = run->game;
    if (game->prompt.open || game->menu.kind == MENU_QUESTION)
        run_deliver(run, (Event){.type = EVENT_KEY, .key = K_ESCAPE});
    for (int i = 0; i < game->binding_count; i++) {
        char argument[PROMPT_SIZE];
        Error unused;
        const Command *command = command_parse(game->bindings[i].line, argument, &unused);
        if (command && (command->takes_path || argument_is(command->name, "prompt")))
            run_bind(run, game->bindings[i].key, "", &unused);
    }
}

// The size that the tape gave the world stays, whatever the viewer's screen. A recording has to say
// so with a command.
static bool hand_over(Run *run, Error *error) {
    Game *game = run->game;
    disarm(run);
    run->overlay = (Overlay){0};
    run->files.confined = false;
    run->rate = BEATS_PER_SECOND;
    if (game->automatic && run->setup.recorder) {
        char line[40];
        snprintf(line, sizeof line, "resize %dx%d", world_width(game->world),
                 world_height(game->world));
        if (!recorder_command(run->setup.recorder, game, line, error)) return false;
    }
    game->automatic = false;
    if (run->screen.col && (run->screen.col != game->cols || run->screen.row != game->rows))
        run_deliver(run, run->screen);
    if (game->notice.kind != NOTICE_ERROR)
        game_notify(game, NOTICE_HINT, "The tape has ended: your turn. ? for help");
    files_start_keeping(game);
    return run_apply_settings(run, true, error);
}

static bool end_tape(Run *run, Error *error) {
    run->tape = NULL;
    if (run->game->menu.kind == MENU_QUESTION)
        fail(&run->report.warning, "the tape did not answer '%s'; :save! does not ask",
             run->game->menu.title);
    // A tape that ends unseen, as VHS tapes do to tidy up, is filmed up to its Hide.
    if (run->player.hidden && run->beats) run->unfilmed = false;
    run->player.hidden = false;
    if (run->setup.next_act) {
        Act act;
        if (!run->setup.next_act(run->setup.next_context, &act, error)) return false;
        free_game(run);
        begin_act(run, act);
        return true;
    }
    count_down(run);
    return run->setup.ticks != RUN_FOREVER || hand_over(run, error);
}

static bool begin_play(Run *run, Error *error) {
    count_down(run);
    if (!run->setup.attended) return true;
    if (run->setup.resumed)
        game_notify(run->game, NOTICE_HINT, "Your last world, paused: p plays on");
    else
        files_mention_kept(run->game);
    files_start_keeping(run->game);
    return run_apply_settings(run, run->setup.resumed, error);
}

Run *run_new(const RunSetup *setup, Error *error) {
    Run *run = malloc(sizeof *run);
    if (!run) return game_free(setup->act.game), fail(error, "out of memory"), NULL;
    const Tape *tape = setup->act.tape;
    const double speed = tape && tape->playback_speed > 0 ? tape->playback_speed : 1;
    const double framerate = tape && tape->framerate > 0 ? tape->framerate : DEFAULT_FRAMERATE;
    *run = (Run){.setup = *setup,
                 .last_beat = setup->next_act ? setup->ticks : RUN_FOREVER,
                 .hold = setup->hold,
                 .rate = BEATS_PER_SECOND * speed,
                 .film_rate = BEATS_PER_SECOND * speed,
                 .frame_beats = BEATS_PER_SECOND * speed / framerate};
    if (tape) run->tape_beats = tape->length / TAPE_BEAT;
    begin_act(run, setup->act);
    if (setup->path) files_opened(run->game, setup->path);
    if (!tape && !begin_play(run, error)) {
        run_free(run);
        return NULL;
    }
    run_advance(run, 0);
    return run;
}

static void film(Run *run) {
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

// At least as many as the game needs to reach its tick limit.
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
        if (next_frame(run, run->beats) == run->beats) film(run);
        if (run->unfilmed || !resting)
            beats = sooner(beats, (uint64_t)(next_frame(run, run->beats + 1) - run->beats));
    }
    run->unfilmed |= !resting || (uint64_t)beats == resting || beats == run->player.keys_life;
    if (run->hold)
        run->hold -= beats;
    else
        advance_game(run, beats, !resting);
    player_pass(run, beats);
    if (shown) run->beats += beats;
    return beats;
}

void run_advance(Run *run, int64_t beats) {
    double deadline = 0;
    for (int acts = 0; !run_is_over(run) && !run->overlay.frozen;) {
        if (run->tape && !run->player.pause) {
            if (!player_act(run) && !end_tape(run, &run->error)) run->failed = true;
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

bool run_is_over(const Run *run) {
    const Game *game = run->game;
    return run->failed || run->left || game->quit || run->beats >= run->last_beat ||
           game->ticks >= game->tick_limit;
}

// A replay runs whole beats, so it cannot stop where a limit cut one short.
static bool ended_on_a_beat(const Game *game) {
    return game->ticks < game->tick_limit || game->tick_limit == game->run->first_tick ||
           game->tick_rate << max_int(game->speed, 0) <= BEATS_PER_SECOND;
}

bool run_finish(Run *run, Error *error) {
    Error fault;
    if (!run->failed && (!run->player.hidden || !run->beats)) film(run);
    if (!recorder_finish(run->setup.recorder, run->game, ended_on_a_beat(run->game), &fault))
        run_note_fault(run, &fault);
    if (!files_detach(run->game, &fault)) run_note_fault(run, &fault);
    if (run->failed) *error = run->error;
    return !run->failed;
}

void run_free(Run *run) {
    if (!run) return;
    free_game(run);
    free(run);
}

Game *run_game(const Run *run) {
    return run->game;
}

const Overlay *run_overlay(const Run *run) {
    return &run->overlay;
}

const RunReport *run_report(const Run *run) {
    return &run->report;
}

double run_rate(const Run *run) {
    return run->rate;
}

double run_seconds(const Run *run) {
    return (double)run->beats / run->film_rate;
}

double run_progress(const Run *run) {
    const Game *game = run->game;
    if (run->last_beat != RUN_FOREVER) return (double)run->beats / (double)run->last_beat;
    const double played =
        run->tape ? (double)game->beat : run->tape_beats + (double)(game->ticks - run->first_tick);
    return fmin(played / (run->tape_beats + (double)run->setup.ticks + 1), 1);
}
