#include "script/run.h"

#include "io/clock.h"
#include "player/keymap.h"
#include "player/solo.h"
#include "script/hand_over.h"

#include <math.h>
#include <stdlib.h>

enum { HIDDEN_BATCH = 8 };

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
    double step_seconds;

    bool left, failed;
    Error error;
};

static const Clock *clock_of(const Run *run) {
    return player_clock(run->game.player);
}

static double playback_speed(const Run *run) {
    return run->playback.overlay.playing ? run->playback.speed : 1;
}

static void film(Run *run) {
    const RunHooks *hooks = &run->setup.hooks;
    if (!hooks->frame || !run->unfilmed) return;
    run->unfilmed = false;
    if (!hooks->frame(hooks->screen.context, run, &run->error)) run->failed = true;
}

static void begin_part(Run *run, RunPart part) {
    Game *game = &run->game;
    game_attach(game, part.player);
    game->storage.options = (SaveOptions){part.tape, run->setup.hooks.write_picture};
    game->storage.clips =
        (Clips){.write = run->setup.hooks.write_clip, .context = run->setup.hooks.screen.context};
    game->skip_files = part.tape && part.tape->skip_files;
    run->playback =
        (Playback){.tape = part.tape,
                   .game = game,
                   .screen = run->setup.hooks.screen,
                   .show_keys = run->setup.show_keys,
                   .cursor = {.tape = part.tape, .marks_ends = run->setup.hooks.command_done},
                   .speed = 1,
                   .overlay = {.playing = part.tape,
                               .idle = part.tape,
                               .fills = run->setup.next_part,
                               .restyled = part.tape && run->setup.restyled,
                               .glyphs = run->setup.glyphs}};
    run->unfilmed = true;
}

static void free_part(Run *run) {
    Error unused;
    game_detach(&run->game, &unused);
    wait_end(&run->playback.wait);
    solo_free(run->game.player);
}

// A replay leaves it out: it changed nothing, and was not recorded.
static void begin_demo_if_wanted(Run *run) {
    Player *player = run->game.player;
    if (!*player->demo_wanted) return;
    RunPart part;
    Error error;
    const bool skipped = run->game.skip_files;
    const bool opened =
        !skipped && run->setup.open_demo(run->setup.demo_context, player, &part, &error);
    *player->demo_wanted = '\0';
    if (!opened) {
        if (!skipped) player_notify(player, NOTICE_ERROR, "%s", error.text);
        return;
    }
    run_flush(run);
    run->waiting.game = run->game;
    run->waiting.playback = run->playback;
    run->game = (Game){0};
    begin_part(run, part);
    run->playback.overlay.returns = !run->waiting.playback.overlay.playing;
    run->playback.overlay.glyphs = run->waiting.game.player->glyphs;
    run->playback.overlay.restyled = run->playback.overlay.glyphs != GLYPHS_ASCII;
    // One that shows its keys is about the screen as it is.
    run->playback.overlay.fills = !part.tape->show_keys;
}

static void end_demo(Run *run) {
    if (!run->waiting.game.player) return;
    free_part(run);
    run->game = run->waiting.game;
    run->playback = run->waiting.playback;
    run->waiting.game.player = NULL;
    run->unfilmed = true;
    if (run->playback.overlay.playing || !run->screen.col) return;
    game_handle(&run->game, run->screen);
    run->screen = (Event){0};
}

static void limit_ticks(Run *run) {
    if (run->setup.ticks == RUN_FOREVER) return;
    run->first_tick = clock_of(run)->ticks;
    const uint64_t limit = run->first_tick + (uint64_t)run->setup.ticks;
    player_act(run->game.player, (Action){.type = ACTION_TICK_LIMIT, .limit = limit});
    // Nobody could end the pause, so the run ends after the same length of time.
    if (clock_of(run)->paused && (run->playback.overlay.playing || !run->setup.attended))
        run->last_beat = run->beats + run->setup.ticks;
}

// Goes on to the next part, the ticks asked for, or the person who was watching.
static bool end_tape(Run *run, Error *error) {
    Playback *playback = &run->playback;
    const RunSetup *setup = &run->setup;
    if (run->waiting.game.player) return end_demo(run), true;
    playback->tape = NULL;
    run->game.skip_files = false;
    // A tape that ends unseen, as VHS tapes do to tidy up, is filmed up to its Hide.
    if (playback->hidden && run->beats) run->unfilmed = false;
    playback->hidden = false;
    if (setup->next_part) {
        RunPart part;
        if (!setup->next_part(setup->next_context, &part, error)) return false;
        free_part(run);
        begin_part(run, part);
        return true;
    }
    limit_ticks(run);
    if (setup->ticks != RUN_FOREVER) return true;
    film(run);
    Error fault;
    if (!run->failed && !setup->hooks.hand_over(setup->hooks.screen.context, run, &fault))
        game_note_fault(&run->game, &fault);
    // What the tape chose is not the viewer's choice, to be remembered.
    Player *player = run->game.player;
    player->mode = (ModeChoice){.wanted = overlay_glyphs(&playback->overlay, player),
                                .pixel_density = player->mode.pixel_density};
    player->restricted &= !setup->unrestricted;
    playback->overlay = (Overlay){0};
    const Event screen = run->screen;
    run->screen = (Event){0};
    return hand_over(&run->game, screen, setup->settings, error);
}

static bool begin_play(Run *run, Error *error) {
    Game *game = &run->game;
    limit_ticks(run);
    if (!run->setup.attended) return true;
    if (run->setup.warning)
        player_notify(game->player, NOTICE_ERROR, "%s", run->setup.warning);
    else if (run->setup.resumed)
        player_notify(game->player, NOTICE_HINT, "Your last world, paused: p plays on");
    else if (room_auto_resizes(game->player->room) || game->player->title_card)
        storage_mention_kept(&game->storage);
    storage_start_keeping(&game->storage);
    return game_apply_settings(game, run->setup.settings, run->setup.resumed, error);
}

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
    begin_part(run, setup->part);
    setup->part.player->has_demos = setup->open_demo;
    if (setup->path)
        current_file_opened(&run->game.storage.saving.current, setup->part.player->room,
                            setup->path);
    if (!tape && !begin_play(run, error)) {
        run_free(run);
        return NULL;
    }
    run_advance(run, 0);
    return run;
}

bool run_finish(Run *run, Error *error) {
    Game *game = &run->game;
    Error fault;
    end_demo(run);
    if (!run->failed && (!run->playback.hidden || !run->beats)) film(run);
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
    end_demo(run);
    free_part(run);
    free(run);
}

static void take_from_viewer(Run *run, Event event) {
    const bool key = event.type == EVENT_KEY;
    if (event.type == EVENT_RESIZE)
        run->screen = event;
    else if (run->setup.next_part)
        run->left |= key || event.type == EVENT_PRESS;
    else if (run->playback.overlay.returns && (key || event.type == EVENT_PRESS))
        end_demo(run);
    else if (key && (keymap_default(event.key) == 'q' || event.key == ';')) // its place in Greek
        run->left = true;
    else if (key && keymap_default(event.key) == 'p')
        run->playback.overlay.frozen = !run->playback.overlay.frozen;
}

static double end_of_slice(const Run *run) {
    return run->setup.slice > 0 ? clock_now() + run->setup.slice : 0;
}

// The next ticks belong to a tape, or to a person who has the keys.
static void set_slicer(Run *run, double deadline) {
    run->game.slicer.deadline = deadline;
    run->game.slicer.drops = run->setup.attended && !run->playback.overlay.playing;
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
        set_slicer(run, end_of_slice(run));
        game_handle(&run->game, event);
        begin_demo_if_wanted(run);
        run->unfilmed = true;
    }
}

void run_follow_terminal(Run *run, GlyphSupport support) {
    if (!run->playback.overlay.playing) game_follow_terminal(&run->game, support);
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
    const double start = timed ? clock_seconds(CLOCK_PROCESS_CPUTIME_ID) : 0;
    if (!(beats ? room_advance(room, (uint64_t)beats) : room_resume(room)))
        run->failed = !fail(&run->error, "out of memory");
    if (timed) run->step_seconds += clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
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
        if (film_clock_next_frame(&run->film_clock, run->beats) == run->beats) film(run);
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
    if (result == PLAYBACK_FAILED || (result == PLAYBACK_ENDED && !end_tape(run, &run->error)))
        run->failed = true;
    begin_demo_if_wanted(run);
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

double run_step_seconds(const Run *run) {
    return run->step_seconds;
}

double run_rate(const Run *run) {
    return BEATS_PER_SECOND * playback_speed(run);
}

TickWork run_work(const Run *run) {
    return clock_of(run)->work.left ? clock_of(run)->work : run->game.slicer.unfinished;
}

double run_tick_rate(const Run *run) {
    const Clock *clock = clock_of(run);
    const bool due = !clock->paused && !run->playback.hidden && !run->playback.overlay.frozen &&
                     !beats_at_rest(run) && (!clock->work.left || clock->work.kind == WORK_BEATS);
    return due ? clock_rate(clock) * run_rate(run) / BEATS_PER_SECOND : 0;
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
