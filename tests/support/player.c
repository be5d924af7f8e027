#include "support/player.h"

#include "player/status.h"

#include <string.h>

static Player *play(World *world, int cols, int rows, bool paused) {
    const PlayerSetup screen = {.cols = cols, .rows = rows};
    const Point size = player_first_world_size(&screen);
    const RoomSetup room = {.world =
                                world ? world : world_new(builtin_materials(), size.x, size.y, 1),
                            .materials = builtin_materials(),
                            .auto_resize = !world,
                            .paused = paused,
                            .history_budget = HISTORY_BUDGET};
    Player *player = solo_new(&room, &screen);
    ck_assert_ptr_nonnull(player);
    return player;
}

Player *play_screen(int cols, int rows) {
    return play(NULL, cols, rows, false);
}

Player *play_world(World *world, int cols, int rows) {
    return play(world, cols, rows, true);
}

Player *play_picture(World *world) {
    return play_world(world, world_width(world), (world_height(world) + 1) / 2 + 1);
}

void press(Player *player, Key key) {
    input_handle(player, &(Event){.type = EVENT_KEY, .key = key});
}

void type(Player *player, const char *keys) {
    for (; *keys; keys++) press(player, *keys);
}

void mouse(Player *player, EventType event, Button button, int col, int row) {
    input_handle(player, &(Event){.type = event, .button = button, .col = col, .row = row});
}

void drag(Player *player, Button button, int col, int row, int to_col, int to_row) {
    mouse(player, EVENT_PRESS, button, col, row);
    mouse(player, EVENT_MOVE, button, to_col, to_row);
    mouse(player, EVENT_RELEASE, button, to_col, to_row);
}

void click(Player *player, int col, int row) {
    mouse(player, EVENT_PRESS, BUTTON_LEFT, col, row);
    mouse(player, EVENT_RELEASE, BUTTON_LEFT, col, row);
}

static Box find_label(const Player *player, const char *text) {
    Status status;
    status_lay_out(player, &status);
    for (int i = status.count - 1; i >= 0; i--)
        if (strcmp(status.labels[i].text, text) == 0) return status.labels[i].box;
    return (Box){0};
}

void click_on(Player *player, const char *text) {
    Box box = player->menu.kind ? (Box){0} : find_label(player, text);
    for (int i = 0; i < player->menu.count; i++)
        if (strcmp(player->menu.items[i].label, text) == 0) box = player->menu.items[i].box;
    ck_assert_msg(box.cols > 0, "'%s' is not on the screen", text);
    click(player, box.col, box.row);
}

void resize_screen(Player *player, int cols, int rows) {
    mouse(player, EVENT_RESIZE, BUTTON_NONE, cols, rows);
}

void command(Player *player, const char *line) {
    player->notice = (Notice){0};
    input_command(player, line);
    ck_assert_msg(player->notice.kind != NOTICE_ERROR, "%s: %s", line, player->notice.text);
}

bool advance(Player *player, uint64_t beats) {
    const bool advanced = room_advance(player->room, beats);
    player_expire_notice(player);
    return advanced;
}

bool step(Player *player, uint64_t ticks) {
    return room_step(player->room, ticks);
}

World *writable_world(const Player *player) {
    return (World *)player_world(player);
}

const char *material_in_hand(const Player *player) {
    return material_label(player_world(player), player->tool.material);
}

bool status_shows(const Player *player, const char *text) {
    return find_label(player, text).cols > 0;
}
