#include "cli/launch.h"

#include "app/game.h"
#include "cli/headless.h"
#include "cli/outputs.h"
#include "cli/report.h"
#include "cli/screensaver.h"
#include "io/numbers.h"
#include "tui/live.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// All that a run needs, in the order in which it is made.
typedef struct {
    Options options;
    Settings settings;
    Options preferred; // those that the settings give
    Start start;
    Outputs *outputs;
    Live *live;
    Screensaver *screensaver;
    Recorder *recorder;
    Run *run;
    int signal; // that stopped a headless run
} Parts;

// A tape plays with the default settings, but for those that belong to the terminal.
static bool read_settings(Parts *parts, Error *error) {
    Options *options = &parts->options, *preferred = &parts->preferred;
    Settings *settings = &parts->settings;
    if (options->headless) return true;
    if (!settings_load(settings, error)) return false;
    for (const Setting *item = settings->items; item < settings->items + settings->count; item++)
        if (item->kind == SETTING_OPTION && !options_set(preferred, item->name, item->value, error))
            return fail_at(error, settings->file.text, item->line, "%s: %s", item->name,
                           error->text);
    const bool taped = options_have_tape(options);
    if (options->glyphs < 0 && (!taped || options->screensaver))
        options->glyphs = preferred->glyphs;
    if (!options->tick_rate && !taped) options->tick_rate = preferred->tick_rate;
    return true;
}

static bool open_terminal(Parts *parts, Error *error) {
    const Options *options = &parts->options, *preferred = &parts->preferred;
    if (options->headless) return true;
    const int color = options->color < 0 ? preferred->color : options->color;
    const LiveOptions live = {(ColorChoice)max_int(color, COLORS_AUTO),
                              options->fps ? options->fps : preferred->fps,
                              options->bandwidth ? options->bandwidth : preferred->bandwidth};
    parts->live = live_open(&live, error);
    if (!parts->live) return false;
    if (!isatty(STDIN_FILENO) && !options_read_stdin(options))
        live_add_keys(parts->live, STDIN_FILENO);
    return true;
}

static bool first_act(Parts *parts, RunSetup *setup, Error *error) {
    Start *start = &parts->start;
    if (parts->options.screensaver) {
        parts->screensaver = screensaver_new(&parts->options);
        if (!parts->screensaver) return fail(error, "out of memory");
        setup->next_act = screensaver_next;
        setup->next_context = parts->screensaver;
        return screensaver_next(parts->screensaver, &setup->act, error);
    }
    Size screen = {0};
    if (parts->live) live_size(parts->live, &screen.across, &screen.down);
    screen = (Size){clamp_int(screen.across, 1, SCREEN_MAX_COLS),
                    clamp_int(screen.down, 1, SCREEN_MAX_ROWS)};
    setup->act = (Act){start_game(start, screen, error), start->taped ? &start->tape : NULL};
    return setup->act.game;
}

static int64_t ticks_to_run(const Options *options) {
    if (options->ticks.given) return (int64_t)options->ticks.value;
    return options->headless ? 0 : RUN_FOREVER;
}

static bool begin_run(Parts *parts, Error *error) {
    const Options *options = &parts->options;
    // On a terminal --fps is for the link, which must not change a film.
    const bool paced = options->headless && options->fps;
    RunSetup setup = {.hooks = outputs_hooks(parts->outputs),
                      .settings = &parts->settings,
                      .attended = !options->headless,
                      .hold = options->pour ? BEATS_PER_SECOND : 0,
                      .ticks = ticks_to_run(options),
                      .path = options->file,
                      .resumed = options->resume,
                      .framerate = paced ? options->fps : parts->start.tape.framerate,
                      .show_keys = options->show_keys,
                      .timed = options->stats};
    if (!first_act(parts, &setup, error)) return false;
    if (options->record) {
        setup.recorder = parts->recorder = recorder_open(
            options->record, setup.act.game, &parts->start.origin, setup.attended, error);
        if (!parts->recorder) return game_free(setup.act.game), false;
    }
    parts->run = run_new(&setup, error);
    return parts->run;
}

static bool begin(Parts *parts, Error *error) {
    if (!read_settings(parts, error) || !start_prepare(&parts->start, &parts->options, error))
        return false;
    parts->outputs = outputs_open(&parts->start, error);
    return parts->outputs && open_terminal(parts, error) && begin_run(parts, error);
}

// Every step is taken whatever became of those before: none of them may cost the player's work.
static bool play(Parts *parts) {
    Run *run = parts->run;
    Error error;
    bool good = true;
    if (parts->live)
        good = live_play(parts->live, run, &error) || report(&error);
    else
        parts->signal = headless_play(run);

    const bool complete = run_finish(run, &error);
    const RunReport *troubles = run_report(run);
    if (*troubles->warning.text) report(&troubles->warning);
    if (*troubles->fault.text) good = report(&troubles->fault);
    // What a broken or interrupted tape made must not replace the outputs of an earlier run.
    if (!complete || (!parts->signal && !outputs_finish(parts->outputs, run, &error)))
        good = report(&error);
    return good;
}

static void end(Parts *parts) {
    run_free(parts->run);
    recorder_free(parts->recorder);
    screensaver_free(parts->screensaver);
    outputs_free(parts->outputs);
    start_free(&parts->start);
    settings_free(&parts->settings);
    fflush(stdout);
    live_close(parts->live);
    if (parts->signal) raise(parts->signal);
}

bool launch(const Options *options) {
    Error error;
    Parts parts = {.options = *options, .preferred = NO_OPTIONS};
    const bool good = begin(&parts, &error) ? play(&parts) : report(&error);
    end(&parts);
    return good;
}
