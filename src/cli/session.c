#include "cli/session.h"

#include "app/game.h"
#include "cli/headless.h"
#include "cli/outputs.h"
#include "cli/screensaver.h"
#include "io/numbers.h"
#include "tui/live.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// The parts are made in this order.
typedef struct {
    Options options;
    Settings settings;
    Start start;
    Outputs *outputs;
    Live *live;
    Screensaver *screensaver;
    Recorder *recorder;
    Run *run;
    int signal; // that stopped a headless run
} Session;

void session_report(const Error *error) {
    fprintf(stderr, "scree: %s\n", error->text);
}

// A tape plays with the default settings, but for those that belong to the terminal.
static bool read_settings(Session *session, Error *error) {
    Options *options = &session->options;
    Settings *settings = &session->settings;
    if (options->headless) return true;
    if (!settings_load(settings, error)) return false;
    Options own = NO_OPTIONS;
    for (const Setting *item = settings->items; item < settings->items + settings->count; item++)
        if (item->kind == SETTING_OPTION && !options_set(&own, item->name, item->value, error))
            return fail_at(error, settings->file.text, item->line, "%s: %s", item->name,
                           error->text);
    if (options->color < 0) options->color = own.color;
    if (!options->fps) options->fps = own.fps;
    if (!options->bandwidth) options->bandwidth = own.bandwidth;
    if (options_have_tape(options)) return true;
    if (options->glyphs < 0) options->glyphs = own.glyphs;
    if (!options->tick_rate) options->tick_rate = own.tick_rate;
    return true;
}

static bool open_terminal(Session *session, Error *error) {
    const Options *options = &session->options;
    if (options->headless) return true;
    const LiveOptions live = {(ColorChoice)max_int(options->color, COLORS_AUTO), options->fps,
                              options->bandwidth};
    session->live = live_open(&live, error);
    if (!session->live) return false;
    if (!isatty(STDIN_FILENO) && !options_read_stdin(options))
        live_add_keys(session->live, STDIN_FILENO);
    return true;
}

static bool first_act(Session *session, RunSetup *setup, Error *error) {
    Start *start = &session->start;
    Size screen = {0};
    if (session->live) live_size(session->live, &screen.across, &screen.down);
    screen = (Size){clamp_int(screen.across, 1, SCREEN_MAX_COLS),
                    clamp_int(screen.down, 1, SCREEN_MAX_ROWS)};
    if (session->options.screensaver) {
        session->screensaver = screensaver_new(&session->options);
        if (!session->screensaver) return fail(error, "out of memory");
        setup->next_act = screensaver_next;
        setup->next_context = session->screensaver;
        return screensaver_next(session->screensaver, &setup->act, error);
    }
    setup->act = (Act){start_game(start, screen, error), start->taped ? &start->tape : NULL};
    return setup->act.game;
}

static bool begin_run(Session *session, Error *error) {
    const Options *options = &session->options;
    RunSetup setup = {.hooks = outputs_hooks(session->outputs),
                      .settings = &session->settings,
                      .attended = !options->headless,
                      .hold = options->pour ? BEATS_PER_SECOND : 0,
                      .ticks = options->ticks.given ? (int64_t)options->ticks.value
                               : options->headless  ? 0
                                                    : RUN_FOREVER,
                      .path = options->file,
                      .resumed = options->resume,
                      .show_keys = options->show_keys,
                      .timed = options->stats};
    if (!first_act(session, &setup, error)) return false;
    if (options->record) {
        session->recorder = recorder_open(options->record, setup.act.game, &session->start.origin,
                                          setup.attended, error);
        if (!session->recorder) return game_free(setup.act.game), false;
    }
    setup.recorder = session->recorder;
    session->run = run_new(&setup, error);
    return session->run;
}

// Every step is taken whatever became of those before: none of them may cost the player's work.
static bool play_and_finish(Session *session) {
    Run *run = session->run;
    Error error;
    bool good = true;
    if (!session->live)
        session->signal = headless_play(run);
    else if (!live_play(session->live, run, &error))
        good = (session_report(&error), false);

    const bool complete = run_finish(run, &error);
    const RunReport *report = run_report(run);
    if (*report->warning.text && !session->live) session_report(&report->warning);
    if (*report->fault.text) good = (session_report(&report->fault), false);
    // What a broken or interrupted tape made must not replace the outputs of an earlier run.
    if (!complete || (!session->signal && !outputs_finish(session->outputs, run, &error)))
        good = (session_report(&error), false);
    return good;
}

static void end(Session *session) {
    Live *live = session->live;
    const int signal = session->signal;
    run_free(session->run);
    recorder_free(session->recorder);
    screensaver_free(session->screensaver);
    outputs_free(session->outputs);
    start_free(&session->start);
    settings_free(&session->settings);
    free(session);
    fflush(stdout);
    live_close(live);
    if (signal) raise(signal);
}

bool session_run(const Options *options) {
    Error error;
    Session *session = calloc(1, sizeof *session);
    if (!session) return fail(&error, "out of memory"), session_report(&error), false;
    session->options = *options;
    const bool begun = read_settings(session, &error) &&
                       start_prepare(&session->start, &session->options, &error) &&
                       (session->outputs = outputs_open(&session->start, &error)) &&
                       open_terminal(session, &error) && begin_run(session, &error);
    if (!begun) session_report(&error);
    const bool good = begun && play_and_finish(session);
    end(session);
    return good;
}
