#include "script/run.h"

#include "player/input.h"
#include "player/keymap.h"
#include "player/solo.h"
#include "script/run/parts.h"

#include <math.h>
#include <stdlib.h>

Run *run_new(const RunSetup *setup, Error *error) {
    Run *run = malloc(sizeof *run);
    if (!run) return solo_free(setup->part.player), fail(error, "out of memory"), NULL;
    const Tape *tape = setup->part.tape;
    *run = (Run){.setup = *setup,
                 .game = {.recorder = setup->recorder, .attended = setup->attended},
                 .last_beat = setup->next_part ? setup->ticks : RUN_FOREVER,
                 .hold = setup->hold,
                 .film_clock = film_clock_new(setup->framerate)};
    if (tape) run->tape_beats = tape->length / TAPE_BEAT;
    run_begin_part(run, setup->part);
    setup->part.player->demo.possible = setup->open_demo;
    if (setup->path) current_file_opened(&run->game.storage.saving.current, 0, setup->path);
    if (!tape && !run_begin_play(run, error)) {
        run_free(run);
        return NULL;
    }
    run_advance(run, 0);
    return run;
}

bool run_finish(Run *run, Error *error) {
    Game *game = &run->game;
    Error fault;
    run_end_demo(run);
    if (!run->failed && (!run->playback.hidden || !run->beats)) run_film(run);
    if (run->setup.attended && game->player->draft && !run->playback.overlay.playing) {
        input_let_go(game->player);
        recorder_note_world(game->recorder, game->player, STEP_OPEN);
    }
    if (!recorder_finish(game->recorder, game->player, &fault)) game_note_fault(game, &fault);
    if (!game_detach(game, &fault))
        game_note_fault(game, &fault);
    else if (*fault.text)
        game->warning = fault;
    if (run->failed) *error = run->error;
    return !run->failed;
}

void run_free(Run *run) {
    if (!run) return;
    run_end_demo(run);
    run_free_part(run);
    free(run);
}

static void take_from_viewer(Run *run, Event event) {
    const bool key = event.type == EVENT_KEY;
    if (event.type == EVENT_RESIZE)
        run->screen = event;
    else if (run->setup.next_part)
        run->left |= key || event.type == EVENT_PRESS;
    else if (run->playback.overlay.returns && (key || event.type == EVENT_PRESS))
        run_end_demo(run);
    else if (key && (keymap_default(event.key) == 'q' || event.key == ';')) // its place in Greek
        run->left = true;
    else if (key && keymap_default(event.key) == 'p')
        run->playback.overlay.frozen = !run->playback.overlay.frozen;
}

void run_begin_slice(Run *run) {
    set_slicer(run, end_of_slice(run));
}

void run_input(Run *run, Event event) {
    if (!recorder_accepts(&event) || run_is_over(run)) return;
    if (run->playback.overlay.playing) {
        take_from_viewer(run, event);
    } else if (event.type == EVENT_KEY && event.key == K_ESCAPE && run_work(run).left) {
        run->game.slicer.unfinished.left = 0;
    } else {
        // An Escape and a key that came together, as they do in a busy world, arrive as Alt.
        if (event.key & K_ALT && !bindings_find(&run->game.player->bindings, event.key))
            run->game.slicer.unfinished.left = 0;
        run_begin_slice(run);
        game_handle(&run->game, event);
        run_begin_demo_if_wanted(run);
        run->unfilmed = true;
    }
}

void run_follow_terminal(Run *run, GlyphSupport support) {
    if (!run->playback.overlay.playing) game_follow_terminal(&run->game, support);
}

bool run_is_over(const Run *run) {
    return run->failed || run->left || run->game.player->quit ||
           (run->beats >= run->last_beat && !clock_of(run)->work.left) ||
           !clock_ticks_left(clock_of(run));
}

void run_watch(Run *run) {
    game_watch(&run->game);
}

void run_flush(Run *run) {
    autosave_flush(&run->game.storage.autosave);
}

const Game *run_game(const Run *run) {
    return &run->game;
}

const Player *run_player(const Run *run) {
    return run->game.player;
}

const Overlay *run_overlay(const Run *run) {
    return &run->playback.overlay;
}

TimeSpent run_step_time(const Run *run) {
    return run->step_time;
}

TickWork run_work(const Run *run) {
    return clock_of(run)->work.left ? clock_of(run)->work : run->game.slicer.unfinished;
}

double run_seconds(const Run *run) {
    return film_clock_seconds(&run->film_clock, run->beats);
}

double run_progress(const Run *run) {
    const Clock *clock = clock_of(run);
    if (run->last_beat != RUN_FOREVER) return (double)run->beats / (double)run->last_beat;
    const double played = run->playback.tape
                              ? (double)clock->beat
                              : run->tape_beats + (double)(clock->ticks - run->first_tick);
    return fmin(played / (run->tape_beats + (double)run->setup.ticks + 1), 1);
}
