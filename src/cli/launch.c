#include "cli/launch.h"

#include "cli/demo_part.h"
#include "cli/headless.h"
#include "cli/live.h"
#include "cli/outputs.h"
#include "cli/report.h"
#include "cli/rooms/visit.h"
#include "cli/screensaver.h"
#include "io/glyphs.h"
#include "io/numbers.h"
#include "player/guest.h"
#include "player/solo.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Keys and signals wait no longer than this, and one tick.
static const double SLICE_SECONDS = 0.05;

// All that a run needs, in the order in which it is made.
typedef struct {
    Options options;
    Settings settings;
    Options preferred; // those that the settings give
    Start start, demo;
    Outputs *outputs;
    Tui *tui;
    BusySign *sign;
    Screensaver *screensaver;
    Recorder *recorder;
    Run *run;
    RoomRecording room_recording;
    Listening listening; // once the `host` command has reserved a room
    bool hosts;
    int signal; // that stopped a headless run
} Launch;

// A tape plays with the default settings, but for those that belong to the terminal.
static bool read_settings(Launch *launch, Error *error) {
    Options *options = &launch->options, *preferred = &launch->preferred;
    Settings *settings = &launch->settings;
    if (options->headless) return true;
    if (!settings_load(settings, error)) return false;
    for (const Setting *item = settings->items; item && item < settings->items + settings->count;
         item++)
        if (item->kind == SETTING_OPTION && !options_set(preferred, item->name, item->value, error))
            return fail_at(error, settings->file.text, item->line, "%s: %s", item->name,
                           error->text);
    const bool taped = options_have_tape(options);
    Glyphs last;
    if (!options->restricted &&
        glyphs_recall(preferred->glyphs < 0 ? NULL : settings->file.text, &last))
        preferred->glyphs = (int)last;
    if (options->glyphs < 0 && (!taped || options->screensaver))
        options->glyphs = preferred->glyphs;
    if (!options->tick_rate && !taped) options->tick_rate = preferred->tick_rate;
    if (!options->threads) options->threads = preferred->threads;
    return true;
}

// Mosh asks SSH to run mosh-server, and waits for its answer. If sshd forces this game on the login
// instead, it would wait for ever. A game that mosh-server did start has another terminal than
// SSH's.
static bool check_not_instead_of_mosh(Error *error) {
    const char *asked = getenv("SSH_ORIGINAL_COMMAND"), *of_ssh = getenv("SSH_TTY");
    const char *own = ttyname(STDIN_FILENO);
    if (!asked || !strstr(asked, "mosh-server") || (of_ssh && own && strcmp(of_ssh, own) != 0))
        return true;
    return fail(error,
                "this account runs only scree, so mosh cannot start here; use ssh -t instead");
}

static bool open_terminal(Launch *launch, Error *error) {
    const Options *options = &launch->options, *preferred = &launch->preferred;
    if (options->headless) return true;
    if (options->restricted && !check_not_instead_of_mosh(error)) return false;
    const int color = options->color < 0 ? preferred->color : options->color;
    const TuiOptions chosen = {
        (ColorChoice)max_int(color, COLORS_AUTO), options->fps ? options->fps : preferred->fps,
        options->bandwidth ? options->bandwidth : preferred->bandwidth,
        options->restricted ? GUEST_MAX_COLS : 0, options->restricted ? GUEST_MAX_ROWS : 0};
    launch->tui = tui_open(&chosen, error);
    if (!launch->tui) return false;
    launch->sign = busy_sign_new(launch->tui);
    if (!launch->sign) return fail(error, "out of memory");
    if (!isatty(STDIN_FILENO) && !options_read_stdin(options))
        tui_add_keys(launch->tui, STDIN_FILENO);
    return true;
}

static bool first_part(Launch *launch, RunSetup *setup, Error *error) {
    Start *start = &launch->start;
    if (launch->options.screensaver) {
        launch->screensaver = screensaver_new(&launch->options);
        if (!launch->screensaver) return fail(error, "out of memory"), false;
        setup->next_part = screensaver_next;
        setup->next_context = launch->screensaver;
        return screensaver_next(launch->screensaver, &setup->part, error) && setup->part.player;
    }
    // An empty world can take its size later, but a landscape cannot.
    if (launch->tui && !start->taped && launch->options.generate &&
        launch->options.glyphs >= GLYPHS_FINE) {
        tui_await_display(launch->tui);
        start->support = display_glyph_support(tui_display(launch->tui));
        start->knows_support = true;
        tui_stop(launch->tui);
    }
    OptionSize screen = {0};
    if (launch->tui) tui_size(launch->tui, &screen.width, &screen.height);
    screen = (OptionSize){clamp_int(screen.width, 1, SCREEN_MAX_COLS),
                          clamp_int(screen.height, 1, SCREEN_MAX_ROWS)};
    setup->part = (RunPart){start_player(start, screen, error), start->taped ? &start->tape : NULL};
    return setup->part.player;
}

static int64_t ticks_to_run(const Options *options) {
    if (options->ticks.given) return (int64_t)options->ticks.value;
    return options->headless ? 0 : RUN_FOREVER;
}

static bool begin_recording(Launch *launch, RunSetup *setup, Error *error) {
    const char *path = launch->options.record;
    if (!recording_make_way(path, error)) return false;
    setup->recorder = launch->recorder =
        recorder_open(path, setup->part.player, &launch->start.origin, setup->attended, error);
    return launch->recorder;
}

// Only for a person at the keyboard who starts with nothing, and is not being filmed.
static bool wants_title_card(const Options *options, const RunSetup *setup) {
    return setup->attended && !setup->part.tape && !setup->hooks.frame && isatty(STDIN_FILENO) &&
           !options_name_world(options);
}

static bool reserve_room(void *context, const char *name, Error *error) {
    Launch *launch = context;
    if (!launch->run || run_overlay(launch->run)->playing)
        return fail(error, "a tape cannot share the game");
    return launch->hosts = visit_reserve(name, &launch->start.materials, &launch->listening, error);
}

static bool begin_run(Launch *launch, Error *error) {
    const Options *options = &launch->options;
    RunSetup setup = {.hooks = outputs_hooks(launch->outputs),
                      .settings = &launch->settings,
                      .attended = !options->headless,
                      .hold = options->pour ? BEATS_PER_SECOND : 0,
                      .ticks = ticks_to_run(options),
                      .path = options->file,
                      .resumed = options->resume,
                      .slice = SLICE_SECONDS,
                      .framerate = outputs_framerate(launch->outputs),
                      .unrestricted = !options->restricted,
                      .show_keys = options->show_keys,
                      .timed = options->stats,
                      .open_demo = demo_part_open,
                      .demo_context = &launch->demo};
    if (!first_part(launch, &setup, error)) return false;
    setup.part.player->title_card = wants_title_card(options, &setup);
    setup.restyled = options->glyphs >= 0 &&
                     (setup.next_part || (Glyphs)options->glyphs != setup.part.player->glyphs);
    setup.glyphs = (Glyphs)max_int(options->glyphs, GLYPHS_ASCII);
    if (launch->tui) setup.part.player->host = (HostHook){launch, reserve_room};
    const Error *passed_over = &launch->start.origin.passed_over;
    if (*passed_over->text) {
        report(passed_over);
        setup.warning = passed_over->text;
    }
    if (options->record && !begin_recording(launch, &setup, error))
        return solo_free(setup.part.player), false;
    launch->run = run_new(&setup, error);
    return launch->run;
}

static bool is_shared(const Options *options) {
    return options->host || options->join;
}

static bool begin(Launch *launch, Error *error) {
    if (!read_settings(launch, error) || !start_prepare(&launch->start, &launch->options, error))
        return false;
    launch->outputs = outputs_open(&launch->start, error);
    return launch->outputs && open_terminal(launch, error) &&
           (is_shared(&launch->options) || begin_run(launch, error));
}

// Keeping a vast world takes a while. One who leaves has their terminal back first. One who goes
// on to host keeps the screen, unless there may be something to print.
static bool finish_run(Launch *launch, Error *error) {
    if (!launch->hosts) {
        if (launch->tui) tui_stop(launch->tui);
        return run_finish(launch->run, error);
    }
    busy_sign_begin(launch->sign);
    const bool complete = run_finish(launch->run, error);
    busy_sign_end(launch->sign);
    const Game *outcome = run_game(launch->run);
    const bool cuts_short = launch->recorder || outputs_are_pending(launch->outputs);
    if (!complete || *outcome->warning.text || *outcome->fault.text || cuts_short)
        tui_stop(launch->tui);
    if (cuts_short)
        report(&(Error){"the outputs end where :host began; to record a room, start with --host"});
    return complete;
}

// Every step is taken whatever became of those before: none of them may cost the player's work.
static bool play(Launch *launch) {
    Run *run = launch->run;
    Error error;
    bool good = true;
    if (!launch->tui) {
        launch->signal = headless_play(run);
    } else if (!live_play(launch->tui, launch->sign, run, &error)) {
        tui_stop(launch->tui);
        good = report(&error);
    }

    const bool complete = finish_run(launch, &error);
    const Game *outcome = run_game(run);
    if (*outcome->warning.text) report(&outcome->warning);
    if (*outcome->fault.text) good = report(&outcome->fault);
    // What a broken or interrupted tape made must not replace the outputs of an earlier run.
    if (!complete || (!launch->signal && !outputs_finish(launch->outputs, run, &error)))
        good = report(&error);
    return good;
}

static RoomVisit visit_of(Launch *launch) {
    return (RoomVisit){&launch->start, &launch->settings, launch->tui, launch->sign,
                       &launch->room_recording};
}

static bool play_alone(Launch *launch) {
    const bool good = play(launch);
    if (!launch->hosts) return good;
    const RoomVisit visit = visit_of(launch);
    return visit_own_game(&visit, run_game(launch->run), &launch->listening) && good;
}

static void end(Launch *launch) {
    run_free(launch->run);
    recorder_free(launch->recorder);
    screensaver_free(launch->screensaver);
    outputs_free(launch->outputs);
    start_free(&launch->start);
    start_free(&launch->demo);
    settings_free(&launch->settings);
    room_recording_free(&launch->room_recording);
    fflush(stdout);
    busy_sign_free(launch->sign);
    tui_close(launch->tui);
    if (launch->signal) raise(launch->signal);
}

static bool launch_alone(const Options *options) {
    Error error;
    Launch launch = {.options = *options, .preferred = NO_OPTIONS};
    const bool good = begin(&launch, &error) ? play_alone(&launch) : report(&error);
    end(&launch);
    return good;
}

static bool play_together(Launch *launch) {
    const RoomVisit visit = visit_of(launch);
    Options replay;
    Error error;
    // They were opened only to be tried.
    outputs_free(launch->outputs);
    launch->outputs = NULL;
    const bool played = visit_room(&visit);
    if (!room_recording_close(&launch->room_recording, &error)) return report(&error);
    return (!room_recording_replay(&launch->room_recording, &launch->options, &replay) ||
            launch_alone(&replay)) &&
           played;
}

bool launch_run(const Options *options) {
    if (!is_shared(options)) return launch_alone(options);
    Error error;
    Launch launch = {.options = *options, .preferred = NO_OPTIONS};
    const bool good = begin(&launch, &error) ? play_together(&launch) : report(&error);
    end(&launch);
    return good;
}
