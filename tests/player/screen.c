// The screen's size, the world's, and the camera between them.
#include "player/status.h"
#include "support/player.h"

static void assert_size(const Player *player, int width, int height) {
    ck_assert_int_eq(world_width(player_world(player)), width);
    ck_assert_int_eq(world_height(player_world(player)), height);
}

TEST(an_automatic_world_grows_and_never_shrinks) {
    Player *player = play_screen(1, 1);
    resize_screen(player, 80, 24);
    assert_size(player, 80, 46);
    ck_assert_int_eq(player->cursor.cell.x, 40);
    resize_screen(player, 20, 5);
    assert_size(player, 80, 46);
    type(player, "LLLLLLJJJJJJ");
    ck_assert(rect_contains(camera_area(&player->camera), (Point){79, 0}));
    solo_free(player);
}

TEST(undo_does_not_shrink_it_either) {
    Player *player = play_screen(20, 10);
    type(player, "t ");
    resize_screen(player, 30, 12);
    type(player, "u");
    assert_size(player, 30, 22);
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 0);
    type(player, "U");
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 6);
    solo_free(player);
}

TEST(it_grows_only_where_nothing_leans) {
    Player *player = play_screen(20, 10);
    fill(writable_world(player), "sand", (Rect){19, 0, 1, 1});
    resize_screen(player, 30, 10);
    ck_assert_int_eq(world_get(player_world(player), 29, 0).kind, kind_named("sand"));
    fill(writable_world(player), "water", (Rect){0, 0, 1, 1});
    resize_screen(player, 40, 20);
    assert_size(player, 30, 38);
    type(player, "r");
    assert_size(player, 40, 38);
    solo_free(player);
}

TEST(a_chosen_size_stays_and_is_centred_on_the_floor) {
    Player *player = play_world(empty_world(4, 2, 1), 10, 5);
    resize_screen(player, 20, 11);
    type(player, "r[t");
    click(player, 9, 9);
    ASSERT_PICTURE(player_world(player), ".#..", ".#..");
    solo_free(player);
}

TEST(a_resize_in_mid_stroke_draws_no_stray_line) {
    Player *player = play_screen(20, 10);
    type(player, "[t");
    mouse(player, EVENT_PRESS, BUTTON_LEFT, 5, 2);
    resize_screen(player, 40, 30);
    mouse(player, EVENT_RELEASE, BUTTON_LEFT, 6, 2);
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 6);
    solo_free(player);
}

TEST(resizing_the_world_and_its_edges_can_be_undone) {
    Player *player = play_picture(PICTURE("#..%", "#::%"));
    type(player, ":edges wrap\r:resize 2x3\r");
    ASSERT_PICTURE(player_world(player), "..", "..", "::");
    ck_assert_int_eq(world_edges(player_world(player)), EDGES_WRAP);
    type(player, "uu:resize 9000x10\r");
    ck_assert_int_eq(player->notice.kind, NOTICE_ERROR);
    ASSERT_PICTURE(player_world(player), "#..%", "#::%");
    ck_assert_int_eq(world_edges(player_world(player)), EDGES_SOLID);
    solo_free(player);
}

TEST(zoomed_in_the_brush_paints_one_cell) {
    Player *player = play_world(empty_world(80, 46, 1), 80, 24);
    type(player, "[tzz k ");
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 2);
    solo_free(player);
}

TEST(zooming_out_stops_at_the_whole_world) {
    Player *player = play_world(empty_world(300, 100, 1), 80, 24);
    ck_assert_int_gt(minimap_box(player).cols, 0);
    type(player, "ZZZZZZ");
    ck_assert_int_eq(player->camera.zoom, -2);
    ck_assert_int_eq(minimap_box(player).cols, 0);
    solo_free(player);
}

TEST_EACH(the_keys_reach_each_corner_at_any_zoom, 7) {
    Player *player = play_world(empty_world(333, 171, 1), 31, 9);
    camera_zoom(&player->camera, player_world(player), _i - 3, player->cursor.cell);
    type(player, "t");
    for (int i = 0; i < 50; i++) type(player, "LK");
    ck_assert(rect_contains(camera_area(&player->camera), (Point){332, 170}));
    type(player, " ");
    for (int i = 0; i < 50; i++) type(player, "HJ");
    type(player, " ");
    ck_assert(world_get(player_world(player), 332, 170).kind &&
              world_get(player_world(player), 0, 0).kind);
    solo_free(player);
}

TEST(a_switch_takes_any_usual_word_for_yes_and_no) {
    static const char *const lines[] = {"pause yes",   "pause No", "pause TRUE",
                                        "pause false", "pause 1",  "pause 0"};
    Player *player = play_screen(80, 24);
    for (int i = 0; i < 2 * COUNT_OF(lines); i++) {
        command(player, lines[i / 2]);
        ck_assert_int_eq(player_clock(player)->paused, i / 2 % 2 == 0);
    }
    solo_free(player);
}

TEST(the_view_pans_by_keys_by_dragging_and_by_the_minimap) {
    Player *player = play_world(empty_world(400, 400, 1), 80, 24);
    const Camera start = player->camera;
    press(player, K_END);
    ck_assert_int_eq(player->camera.x, start.x + 40);
    drag(player, BUTTON_MIDDLE, 10, 10, 15, 13);
    ck_assert_int_eq(player->camera.x, start.x + 35);
    ck_assert_int_eq(player->camera.y, start.y + 6);
    const Box map = minimap_box(player);
    drag(player, BUTTON_LEFT, map.col + 3, map.row + 2, map.col, map.row);
    ck_assert(rect_contains(camera_area(&player->camera), (Point){0, 370}));
    ck_assert_int_eq(room_edits(player->room), 0);
    solo_free(player);
}

TEST(a_tall_world_opens_at_the_surface_of_its_ground) {
    World *world = empty_world(200, 400, 1);
    fill(world, "stone", (Rect){0, 0, 200, 300});
    Player *player = play_world(world, 80, 24);
    ck_assert(rect_contains(camera_area(&player->camera), (Point){100, 290}));
    ck_assert_int_gt(player->cursor.cell.y, 300);
    type(player, "r");
    ck_assert_int_eq(player->camera.y, 0);
    solo_free(player);
}

static const char *const sizings[] = {"scene dam", "resize 20x20"};

TEST_EACH(undo_and_redo_bring_back_whether_the_world_follows_the_screen, COUNT_OF(sizings)) {
    Player *player = play_screen(40, 12);
    command(player, sizings[_i]);
    const int width = world_width(player_world(player));
    resize_screen(player, 200, 12);
    type(player, "u");
    ck_assert_int_eq(world_width(player_world(player)), 200);
    type(player, "U");
    resize_screen(player, 300, 12);
    ck_assert_int_eq(world_width(player_world(player)), width);
    solo_free(player);
}
