#include "script/hand_over.h"

#include "player/command.h"

// A tape must not leave behind what would reach any file at the player's next key.
static void drop_file_shortcuts(Game *game) {
    const Player *player = game->player;
    if (player->prompt.open) game_handle(game, ESCAPE_EVENT);
    for (int i = 0; i < player->bindings.count; i++) {
        char argument[PROMPT_SIZE];
        Error unused;
        const Command *command = command_parse(player->bindings.items[i].line, argument, &unused);
        if (command && (command->takes_path || argument_is(command->name, "prompt")))
            game_bind(game, player->bindings.items[i].key, "", &unused);
    }
}

// The size that the tape gave the world stays, whatever the viewer's screen. A recording has to say
// so with a command.
static bool fix_size(Game *game, Error *error) {
    Player *player = game->player;
    if (!room_auto_resizes(player->room)) return true;
    if (!game->recorder) return player_act(player, (Action){.type = ACTION_AUTO_RESIZE}), true;
    char line[40];
    snprintf(line, sizeof line, "resize %dx%d", world_width(player_world(player)),
             world_height(player_world(player)));
    return game_command(game, line, error);
}

bool hand_over(Game *game, Event screen, const Settings *settings, Error *error) {
    Player *player = game->player;
    drop_file_shortcuts(game);
    game->storage.options.confined = false;
    if (!fix_size(game, error)) return false;
    // The tape was scaled to the viewer's screen, and so its world stays.
    const bool resized = screen.col && (screen.col != player->cols || screen.row != player->rows);
    player->opened_scene = resized && camera_shows_all(&player->camera, player_world(player)) &&
                           player->camera.zoom <= 0;
    if (resized) game_handle(game, screen);
    if (player->notice.kind != NOTICE_ERROR)
        player_notify(player, NOTICE_HINT, "The tape has ended: your turn. ? for help");
    storage_start_keeping(&game->storage);
    return game_apply_settings(game, settings, true, error);
}
