// Being a hero, by the keys.
#include "support/player.h"

#include "player/viewpoint.h"
#include "room/clip.h"

static Player *play_hero(int width) {
    World *world = empty_world(width, 46, 1);
    fill(world, "wall", (Rect){0, 0, width, 1});
    fill(world, "hero", (Rect){10, 1, 1, 1});
    Player *player = play_world(world, 80, 24);
    type(player, "p@");
    ck_assert(player_hero(player));
    return player;
}

static void key_change(Player *player, Key key, bool down) {
    input_handle(player, &(Event){down ? EVENT_KEY : EVENT_KEY_UP, key, .held = down});
}

static int x_after(Player *player, int beats) {
    advance(player, beats);
    return player_hero(player)->x;
}

TEST_EACH(the_hero_stays_in_view_when_less_is_shown, 3) {
    Player *player = play_hero(_i == 2 ? 600 : 80);
    if (_i == 2) command(player, "glyphs fine");
    command(player, _i == 2 ? "goto 150 40" : "goto 70 40");
    if (_i == 0) type(player, "zzz");
    if (_i == 1) resize_screen(player, 30, 8);
    if (_i == 2) command(player, "glyphs ascii");
    const Point chest = {player_hero(player)->x, player_hero(player)->y + 2};
    ck_assert(rect_contains(camera_area(&player->camera), chest));
    solo_free(player);
}

TEST(one_who_resumes_has_their_hero_again) {
    Player *player = play_hero(80);
    char with[SAVE_NOTE_SIZE], without[SAVE_NOTE_SIZE];
    viewpoint_describe(player, with);
    command(player, "control off");
    viewpoint_describe(player, without);
    viewpoint_restore(player, without, false);
    ck_assert(!player_hero(player));
    viewpoint_restore(player, with, false);
    ck_assert(player_hero(player));
    solo_free(player);
}

TEST(a_stroke_makes_one_hero_and_control_takes_and_leaves_it) {
    Player *player = play_screen(80, 24);
    Error error;
    ck_assert(!command_run(player, "control", &error));
    command(player, "material hero");
    mouse(player, EVENT_PRESS, BUTTON_LEFT, 10, 5);
    advance(player, 60);
    mouse(player, EVENT_MOVE, BUTTON_LEFT, 50, 5);
    mouse(player, EVENT_RELEASE, BUTTON_LEFT, 50, 5);
    ck_assert(world_hero(player_world(player), 0) && !world_hero(player_world(player), 1));
    command(player, "control");
    press(player, K_RIGHT);
    ck_assert_int_eq(x_after(player, 31), 20);
    command(player, "control");
    advance(player, 60);
    ck_assert(!player_hero(player) && world_is_still(player_world(player)));
    command(player, "undo");
    ck_assert(!world_has_heroes(player_world(player)));
    solo_free(player);
}

TEST(it_walks_while_a_key_is_down_where_releases_are_reported) {
    Player *player = play_hero(200);
    key_change(player, K_RIGHT, true);
    ck_assert_int_eq(x_after(player, 61), 30);
    key_change(player, K_LEFT, true);
    ck_assert_int_lt(x_after(player, 30), 24);
    key_change(player, K_LEFT, false);
    const int x = x_after(player, 30);
    ck_assert_int_gt(x, 26);
    type(player, ":"); // a release must reach it even so
    key_change(player, K_RIGHT, false);
    ck_assert_int_le(x_after(player, 60), x + 1);
    solo_free(player);
}

TEST_EACH(a_tap_starts_it_and_another_stops_it, 2) {
    Player *player = play_hero(200);
    press(player, K_RIGHT);
    ck_assert_int_eq(x_after(player, 121), 50);
    press(player, _i ? K_LEFT : K_RIGHT);
    ck_assert_int_le(x_after(player, 30), _i ? 51 : 54);
    ck_assert(world_is_still(player_world(player)));
    solo_free(player);
}

// The beats before a held key repeats, between its repeats, and by which a link may delay each.
static const struct {
    int delay, gap, jitter;
} keyboards[] = {{15, 2, 0}, {30, 2, 6}, {40, 3, 6}, {30, 5, 3}};

TEST_EACH(a_held_key_never_stutters_and_stops_soon_after_it_is_let_go, COUNT_OF(keyboards)) {
    Player *player = play_hero(200);
    uint64_t rng = _i;
    press(player, K_RIGHT);
    for (int beat = 0, sent = keyboards[_i].delay, due = sent; beat < 240; beat++) {
        for (; due <= beat; due = sent + random_below(&rng, keyboards[_i].jitter + 1)) {
            press(player, K_RIGHT);
            sent += keyboards[_i].gap;
        }
        advance(player, 1);
        ck_assert_int_eq(player_hero(player)->pose, POSE_WALKING);
    }
    const int x = player_hero(player)->x;
    ck_assert_int_le(x_after(player, 60), x + 4);
    solo_free(player);
}

TEST(a_jump_does_not_end_a_walk_though_it_ends_the_repeats) {
    Player *player = play_hero(200);
    for (int i = 0; i < 10; i++) press(player, K_RIGHT), advance(player, 2);
    press(player, K_UP);
    advance(player, 15);
    ck_assert_int_ge(player_hero(player)->y, 7);
    advance(player, 60);
    ck_assert(player_hero(player)->pose == POSE_WALKING && player_hero(player)->y == 1);
    solo_free(player);
}

TEST(the_camera_follows_alike_however_the_beats_are_batched) {
    Player *players[] = {play_hero(400), play_hero(400)};
    for (int i = 0; i < 2; i++) {
        press(players[i], K_RIGHT);
        for (int beat = 0; beat < 600; beat += i ? 1 : 600) advance(players[i], i ? 1 : 600);
        const Rect view = camera_area(&players[i]->camera);
        const int place = player_hero(players[i])->x - view.x;
        ck_assert(view.x > 100 && place > 30 && place < 50);
        ck_assert(rect_contains(view, players[i]->cursor.cell));
    }
    ck_assert_int_eq(players[0]->camera.x, players[1]->camera.x);
    for (int i = 0; i < 2; i++) solo_free(players[i]);
}

TEST(space_sprays_from_the_hero_and_the_mouse_still_paints) {
    Player *player = play_hero(80);
    const World *world = player_world(player);
    type(player, ":goto 40 2\r ");
    ck_assert_int_gt(cells_in(world, "sand", (Rect){12, 1, 8, 10}), 0);
    advance(player, 120);
    ck_assert_int_eq(cells_in(world, "sand", (Rect){30, 1, 22, 3}), cells_of(world, "sand"));
    command(player, "material stone");
    click(player, 70, 3);
    ck_assert_int_gt(cells_in(world, "stone", (Rect){65, 30, 10, 16}), 0);
    solo_free(player);
}

TEST(it_is_rewound_and_a_key_that_is_no_longer_down_lets_go) {
    Player *player = play_hero(200);
    key_change(player, K_RIGHT, true);
    const int x = x_after(player, 60);
    const uint64_t hash = world_hash(player_world(player));
    advance(player, 58);
    key_change(player, K_RIGHT, false);
    advance(player, 2);
    command(player, "rewind");
    ck_assert_uint_eq(world_hash(player_world(player)), hash);
    type(player, "p");
    ck_assert_int_le(x_after(player, 60), x + 1);
    solo_free(player);
}

TEST(each_player_has_their_own_and_nobody_can_take_or_erase_it) {
    Player *first = play_hero(80);
    Player *second = player_new(first->room, &(PlayerSetup){.cols = 80, .rows = 24});
    Error error;
    ck_assert(!command_run(second, "control", &error));
    type(second, ":material hero\r:goto 60 2\r @");
    press(first, K_RIGHT);
    press(second, K_LEFT);
    ck_assert(x_after(first, 31) == 20 && player_hero(second)->x < 55);
    type(second, ":material eraser\r:box 0 1 79 20 filled\r");
    ck_assert(player_hero(first) && player_hero(second));
    player_free(second);
    advance(first, 2);
    ck_assert_int_eq(world_hero(player_world(first), 1)->pose, POSE_STANDING);
    type(first, ":material eraser\r:box 0 1 79 20 filled\r");
    ck_assert(player_hero(first) && !world_hero(player_world(first), 1));
    solo_free(first);
}

TEST(a_copy_holds_it_and_a_flip_and_its_inverse_leave_it_as_it_was) {
    Player *player = play_hero(80);
    advance(player, 5);
    const uint64_t hash = world_hash(player_world(player));
    const Action flip = {.type = ACTION_TURN, .turn = {{0, 0, 40, 20}, {0, 0}, TURN_MIRROR}};
    player_act(player, flip);
    ck_assert_int_eq(player_hero(player)->x, 29);
    player_act(player, flip);
    ck_assert_uint_eq(world_hash(player_world(player)), hash);
    World *clip = clip_copy(player_world(player), (Rect){5, 0, 10, 10}, TURN_NONE);
    player_act(player, (Action){.type = ACTION_PASTE, .paste = {clip, {45, 0}}});
    ck_assert_int_eq(world_hero(player_world(player), 1)->x, 50);
    world_free(clip);
    solo_free(player);
}
