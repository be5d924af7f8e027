// How events, settings and commands reach the game.
#include "app/run/recorder.h"
#include "app/run/state.h"
#include "io/keys.h"
#include "io/numbers.h"

void run_note_fault(Run *run, const Error *fault) {
    if (*run->report.fault.text) return;
    run->report.fault = *fault;
    if (run->setup.attended) game_notify(run->game, NOTICE_ERROR, "%s", fault->text);
}

void run_watch(Run *run) {
    Error fault;
    files_watch(run->game);
    if (!recorder_watch(run->setup.recorder, run->game, &fault)) run_note_fault(run, &fault);
}

void run_deliver(Run *run, Event event) {
    recorder_handle(run->setup.recorder, run->game, &event);
    run->unfilmed = true;
    run_watch(run);
}

bool run_bind(Run *run, Key key, const char *line, Error *error) {
    recorder_note_binding(run->setup.recorder, run->game, key, line);
    return game_bind(run->game, key, line) || fail(error, "out of memory");
}

bool run_path_command(Game *game, const Command *command, const char *argument, Error *error) {
    Run *run = game->run;
    // The panel that it may open would do this, and a replay has no such panel.
    if (game->hand.grip == GRIP_MOUSE) hand_cancel(&game->hand);
    if (run->tape && run->tape->skip_files) return true;
    recorder_note_path(run->setup.recorder);
    run->took_path = true;
    return command->run(game, argument, error);
}

static bool apply_setting(Run *run, const Setting *setting, Error *error) {
    char argument[PROMPT_SIZE];
    if (setting->kind == SETTING_KEY)
        return (!*setting->value || command_parse(setting->value, argument, error)) &&
               run_bind(run, setting->key, setting->value, error);
    return setting->kind != SETTING_COMMAND ||
           recorder_command(run->setup.recorder, run->game, setting->value, error);
}

static bool changes_hand(const Setting *setting) {
    return setting->kind == SETTING_COMMAND &&
           (argument_is(setting->name, "material") || argument_is(setting->name, "brush") ||
            argument_is(setting->name, "tool"));
}

bool run_apply_settings(Run *run, bool keep_hand, Error *error) {
    const Settings *settings = run->setup.settings;
    const Notice notice = run->game->notice;
    for (int i = 0; settings && i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        if (!(keep_hand && changes_hand(setting)) && !apply_setting(run, setting, error))
            return fail_at(error, settings->file.text, setting->line, "%s", error->text);
    }
    run->game->notice = notice;
    return true;
}

// Keeps out what a tape could not say, so that any play can be recorded.
static bool make_recordable(Event *event) {
    if (event->type == EVENT_PASTE) return key_is_text(event->key);
    Key named;
    if (event->type == EVENT_KEY)
        return key_parse(key_name(event->key).text, &named) && named == event->key;
    const int first = event->type == EVENT_RESIZE;
    event->col = clamp_int(event->col, first, SCREEN_MAX_COLS - 1 + first);
    event->row = clamp_int(event->row, first, SCREEN_MAX_ROWS - 1 + first);
    return true;
}

static void take_from_viewer(Run *run, Event event) {
    const bool key = event.type == EVENT_KEY;
    if (event.type == EVENT_RESIZE)
        run->screen = event;
    else if (run->setup.next_act)
        run->left |= key || event.type == EVENT_PRESS;
    else if (key && event.key == 'q')
        run->left = true;
    else if (key && event.key == 'p')
        run->overlay.frozen = !run->overlay.frozen;
}

void run_input(Run *run, Event event) {
    if (!make_recordable(&event) || run_is_over(run)) return;
    if (run->overlay.playing)
        take_from_viewer(run, event);
    else
        run_deliver(run, event);
}
