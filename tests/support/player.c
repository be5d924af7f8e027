#include "support/player.h"

#include "app/status.h"

#include <string.h>

static Game *play(GameSetup setup) {
    setup.materials = builtin_materials();
    Game *game = game_new(&setup);
    ck_assert_ptr_nonnull(game);
    return game;
}

Game *play_screen(int cols, int rows) {
    return play((GameSetup){.seed = 1, .cols = cols, .rows = rows});
}

Game *play_world(World *world, int cols, int rows) {
    return play((GameSetup){.world = world, .cols = cols, .rows = rows, .paused = true});
}

Game *play_picture(World *world) {
    return play_world(world, world_width(world), (world_height(world) + 1) / 2 + 1);
}

void press(Game *game, Key key) {
    game_handle(game, &(Event){.type = EVENT_KEY, .key = key});
}

void type(Game *game, const char *keys) {
    for (; *keys; keys++) press(game, *keys);
}

void mouse(Game *game, EventType event, Button button, int col, int row) {
    game_handle(game, &(Event){.type = event, .button = button, .col = col, .row = row});
}

void drag(Game *game, Button button, int col, int row, int to_col, int to_row) {
    mouse(game, EVENT_PRESS, button, col, row);
    mouse(game, EVENT_MOVE, button, to_col, to_row);
    mouse(game, EVENT_RELEASE, button, to_col, to_row);
}

void click(Game *game, int col, int row) {
    mouse(game, EVENT_PRESS, BUTTON_LEFT, col, row);
    mouse(game, EVENT_RELEASE, BUTTON_LEFT, col, row);
}

static Box find_label(const Game *game, const char *text) {
    Status status;
    status_lay_out(game, &status);
    for (int i = status.count - 1; i >= 0; i--)
        if (strcmp(status.labels[i].text, text) == 0) return status.labels[i].box;
    return (Box){0};
}

void click_on(Game *game, const char *text) {
    Box box = game->menu.kind ? (Box){0} : find_label(game, text);
    for (int i = 0; i < game->menu.count; i++)
        if (strcmp(game->menu.items[i].label, text) == 0) box = game->menu.items[i].box;
    ck_assert_msg(box.cols > 0, "'%s' is not on the screen", text);
    click(game, box.col, box.row);
}

void resize_screen(Game *game, int cols, int rows) {
    mouse(game, EVENT_RESIZE, BUTTON_NONE, cols, rows);
}

void command(Game *game, const char *line) {
    game->notice = (Notice){0};
    game_command(game, line);
    ck_assert_msg(game->notice.kind != NOTICE_ERROR, "%s: %s", line, game->notice.text);
}

const char *material_in_hand(const Game *game) {
    return game_material_name(game, game->hand.kind);
}

bool status_shows(const Game *game, const char *text) {
    return find_label(game, text).cols > 0;
}
