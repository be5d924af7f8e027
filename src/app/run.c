// A run's life: its start, the end of its tape, and its finish.
#include "app/run/recorder.h"
#include "app/run/state.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_FRAMERATE = 30 };

static void begin_act(Run *run, Act act) {
    Game *game = run->game = act.game;
    game->run = run;
    game->run_path_command = run_path_command;
    files_attach(&run->files, game);
    run->files.confined = act.tape;
    run->files.write_picture = run->setup.hooks.write_picture;
    run->tape = act.tape;
    run->player = (Player){.cues.tape = act.tape};
    run->overlay = (Overlay){.playing = act.tape, .idle = act.tape, .fills = run->setup.next_act};
    run->unfilmed = true;
}

static void free_game(Run *run) {
    Error unused;
    if (run->game->files) files_detach(run->game, &unused);
    wait_end(&run->player);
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
    if (game->prompt.open) run_deliver(run, ESCAPE_EVENT);
    for (int i = 0; i < game->bindings.count; i++) {
        char argument[PROMPT_SIZE];
        Error unused;
        const Command *command = command_parse(game->bindings.items[i].line, argument, &unused);
        if (command && (command->takes_path || argument_is(command->name, "prompt")))
            run_bind(run, game->bindings.items[i].key, "", &unused);
    }
}

// The size that the tape gave the world stays, whatever the viewer's screen. A recording has to say
// so with a command.
static bool fix_size(Run *run, Error *error) {
    Game *game = run->game;
    char line[40];
    snprintf(line, sizeof line, "resize %dx%d", world_width(game->world),
             world_height(game->world));
    const bool fixed = !game->automatic || !run->setup.recorder ||
                       recorder_command(run->setup.recorder, game, line, error);
    game->automatic = false;
    return fixed;
}

static bool hand_over(Run *run, Error *error) {
    Game *game = run->game;
    const RunHooks *hooks = &run->setup.hooks;
    run_film(run);
    Error fault;
    if (!run->failed && !hooks->hand_over(hooks->context, run, &fault)) run_note_fault(run, &fault);
    disarm(run);
    run->overlay = (Overlay){0};
    run->files.confined = false;
    if (!fix_size(run, error)) return false;
    if (run->screen.col && (run->screen.col != game->cols || run->screen.row != game->rows))
        run_deliver(run, run->screen);
    if (game->notice.kind != NOTICE_ERROR)
        game_notify(game, NOTICE_HINT, "The tape has ended: your turn. ? for help");
    files_start_keeping(game);
    return run_apply_settings(run, true, error);
}

bool run_end_tape(Run *run, Error *error) {
    run->tape = NULL;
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
    const double framerate = setup->framerate > 0 ? setup->framerate : DEFAULT_FRAMERATE;
    *run = (Run){.setup = *setup,
                 .last_beat = setup->next_act ? setup->ticks : RUN_FOREVER,
                 .hold = setup->hold,
                 .rate = BEATS_PER_SECOND * speed,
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

bool run_is_over(const Run *run) {
    const Game *game = run->game;
    return run->failed || run->left || game->quit || run->beats >= run->last_beat ||
           game->ticks >= game->tick_limit;
}

bool run_finish(Run *run, Error *error) {
    Error fault;
    if (!run->failed && (!run->player.hidden || !run->beats)) run_film(run);
    if (!recorder_finish(run->setup.recorder, run->game, &fault)) run_note_fault(run, &fault);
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
    return run->overlay.playing ? run->rate : BEATS_PER_SECOND;
}

double run_seconds(const Run *run) {
    return (double)run->beats / run->rate;
}

double run_progress(const Run *run) {
    const Game *game = run->game;
    if (run->last_beat != RUN_FOREVER) return (double)run->beats / (double)run->last_beat;
    const double played =
        run->tape ? (double)game->beat : run->tape_beats + (double)(game->ticks - run->first_tick);
    return fmin(played / (run->tape_beats + (double)run->setup.ticks + 1), 1);
}
