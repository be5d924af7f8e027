#include "script/game.h"

#include "io/glyphs.h"
#include "player/command.h"
#include "player/glyph_mode.h"
#include "player/keymap.h"
#include "player/title_card.h"
#include "storage/names.h"

static bool perform(void *context, const FileRequest *request, Error *error) {
    Game *game = context;
    Stroke *stroke = &game->player->stroke;
    // The panel that it may open would do this, and a replay has no such panel.
    if (stroke->source == STROKE_MOUSE) stroke_cancel(stroke);
    if (game->skip_files) return true;
    recorder_note_path(game->recorder);
    game->took_path = true;
    return storage_perform(&game->storage, request, error);
}

static void complete(void *context, Library library, Completions *completions) {
    (void)context;
    names_complete(library, completions);
}

static const PickerPreview *preview(void *context, const char *line) {
    Game *game = context;
    return storage_preview(&game->storage, line);
}

void game_attach(Game *game, Player *player) {
    game->player = player;
    game->has_terminal = false;
    game->storage = (Storage){.player = player};
    game->slicer = (Slicer){.room = player->room, .recorder = game->recorder};
    room_set_guard(player->room, slicer_judge, &game->slicer);
    player->files = (FileAccess){game, perform, complete, preview};
}

bool game_detach(Game *game, Error *error) {
    game->player->files = (FileAccess){0};
    room_set_guard(game->player->room, NULL, NULL);
    return storage_close(&game->storage, error);
}

void game_note_fault(Game *game, const Error *fault) {
    if (*game->fault.text) return;
    game->fault = *fault;
    if (game->attended) player_notify(game->player, NOTICE_ERROR, "%s", fault->text);
}

void game_watch(Game *game) {
    Error fault;
    if (player_clock(game->player)->work.left) return;
    slicer_watch(&game->slicer);
    player_expire_notice(game->player);
    storage_watch(&game->storage);
    if (!recorder_watch(game->recorder, game->player, &fault)) game_note_fault(game, &fault);
}

static void run_follow_up(void *context, const char *line) {
    game_command(context, line, &(Error){0});
}

void game_follow_terminal(Game *game, GlyphSupport support) {
    Player *player = game->player;
    game->has_terminal = true;
    game->support = support;
    if (glyph_mode_follow(player, support, run_follow_up, game) && !player->restricted)
        glyphs_remember(player->mode.wanted);
}

static void handle_mapped(void *context, const Event *event) {
    Game *game = context;
    // A replay has no title card, so a click on it is recorded as its command.
    const char *chosen = title_card_handle(game->player, event);
    if (chosen) {
        game->player->notice = (Notice){0};
        game->player->clicking = true;
        game_command(game, chosen, &(Error){0});
    } else {
        recorder_handle(game->recorder, game->player, event);
    }
    if (game->has_terminal) game_follow_terminal(game, game->support);
    game_watch(game);
}

void game_handle(Game *game, Event event) {
    keymap_deliver(game->player, event, handle_mapped, game);
}

bool game_command(Game *game, const char *line, Error *error) {
    return recorder_command(game->recorder, game->player, line, error);
}

void game_resume_work(Game *game) {
    char line[PROMPT_SIZE];
    slicer_next_command(&game->slicer, line);
    game_command(game, line, &(Error){0});
    game_watch(game);
}

bool game_bind(Game *game, Key key, const char *line, Error *error) {
    recorder_note_binding(game->recorder, game->player, key, line);
    return bindings_set(&game->player->bindings, key, line) || fail(error, "out of memory");
}

static bool apply_setting(Game *game, const Setting *setting, Error *error) {
    char argument[PROMPT_SIZE];
    if (setting->kind == SETTING_KEY)
        return (!*setting->value || command_parse(setting->value, argument, error)) &&
               game_bind(game, setting->key, setting->value, error);
    return setting->kind != SETTING_COMMAND || game_command(game, setting->value, error);
}

static bool changes_tool(const Setting *setting) {
    return setting->kind == SETTING_COMMAND &&
           (argument_is(setting->name, "material") || argument_is(setting->name, "brush") ||
            argument_is(setting->name, "tool"));
}

bool game_apply_settings(Game *game, const Settings *settings, bool keep_tool, Error *error) {
    const Notice notice = game->player->notice;
    for (int i = 0; settings && i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        if (!(keep_tool && changes_tool(setting)) && !apply_setting(game, setting, error))
            return fail_at(error, settings->file.text, setting->line, "%s", error->text);
    }
    game->player->notice = notice;
    return true;
}
