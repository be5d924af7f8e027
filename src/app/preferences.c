#include "app/preferences.h"

#include <string.h>

static bool bind(Game *game, const Setting *setting, Error *error) {
    char argument[PROMPT_SIZE];
    const size_t most = sizeof game->bindings->line - 1;
    if (strlen(setting->value) > most)
        return fail(error, "a key's command is at most %zu bytes", most);
    if (*setting->value && !command_parse(setting->value, argument, error)) return false;
    return game_bind(game, setting->key, setting->value) || fail(error, "out of memory");
}

bool preferences_apply(Game *game, const Settings *settings, Error *error) {
    const Notice notice = game->notice;
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        if ((setting->kind == SETTING_KEY && !bind(game, setting, error)) ||
            (setting->kind == SETTING_COMMAND && !command_run(game, setting->value, error)))
            return fail_at(error, settings->file.text, setting->line, "%s", error->text);
    }
    game->notice = notice;
    return true;
}
