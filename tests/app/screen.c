// The screen's size, the world's, and the camera between them.
#include "app/status.h"
#include "support/player.h"

static void assert_size(const Game *game, int width, int height) {
    ck_assert_int_eq(world_width(game->world), width);
    ck_assert_int_eq(world_height(game->world), height);
}

TEST(an_automatic_world_grows_and_never_shrinks) {
    Game *game = play_screen(1, 1);
    resize_screen(game, 80, 24);
    assert_size(game, 80, 46);
    ck_assert_int_eq(game->hand.cursor.x, 40);
    resize_screen(game, 20, 5);
    assert_size(game, 80, 46);
    type(game, "LLLLLLJJJJJJ");
    ck_assert(rect_contains(camera_area(&game->camera), (Point){79, 0}));
    game_free(game);
}

TEST(undo_does_not_shrink_it_either) {
    Game *game = play_screen(20, 10);
    type(game, "t ");
    resize_screen(game, 30, 12);
    type(game, "u");
    assert_size(game, 30, 22);
    ck_assert_int_eq(cells_of(game->world, "stone"), 0);
    type(game, "U");
    ck_assert_int_eq(cells_of(game->world, "stone"), 6);
    game_free(game);
}

TEST(it_grows_only_where_nothing_leans) {
    Game *game = play_screen(20, 10);
    fill(game->world, "sand", (Rect){19, 0, 1, 1});
    resize_screen(game, 30, 10);
    ck_assert_int_eq(world_get(game->world, 29, 0).kind, kind_named("sand"));
    fill(game->world, "water", (Rect){0, 0, 1, 1});
    resize_screen(game, 40, 20);
    assert_size(game, 30, 38);
    type(game, "r");
    assert_size(game, 40, 38);
    game_free(game);
}

TEST(a_chosen_size_stays_and_is_centred_on_the_floor) {
    Game *game = play_world(empty_world(4, 2, 1), 10, 5);
    resize_screen(game, 20, 11);
    type(game, "r[t");
    click(game, 9, 9);
    ASSERT_PICTURE(game->world, ".#..", ".#..");
    game_free(game);
}

TEST(a_resize_in_mid_stroke_draws_no_stray_line) {
    Game *game = play_screen(20, 10);
    type(game, "[t");
    mouse(game, EVENT_PRESS, BUTTON_LEFT, 5, 2);
    resize_screen(game, 40, 30);
    mouse(game, EVENT_RELEASE, BUTTON_LEFT, 6, 2);
    ck_assert_int_eq(cells_of(game->world, "stone"), 6);
    game_free(game);
}

TEST(resizing_the_world_and_its_edges_can_be_undone) {
    Game *game = play_picture(PICTURE("#..%", "#::%"));
    type(game, ":edges wrap\r:resize 2x3\r");
    ASSERT_PICTURE(game->world, "..", "..", "::");
    ck_assert_int_eq(world_edges(game->world), EDGES_WRAP);
    type(game, "uu:resize 9000x10\r");
    ck_assert_int_eq(game->notice.kind, NOTICE_ERROR);
    ASSERT_PICTURE(game->world, "#..%", "#::%");
    ck_assert_int_eq(world_edges(game->world), EDGES_SOLID);
    game_free(game);
}

TEST(zoomed_in_the_brush_paints_one_cell) {
    Game *game = play_world(empty_world(80, 46, 1), 80, 24);
    type(game, "[tzz k ");
    ck_assert_int_eq(cells_of(game->world, "stone"), 2);
    game_free(game);
}

TEST(zooming_out_stops_at_the_whole_world) {
    Game *game = play_world(empty_world(300, 100, 1), 80, 24);
    ck_assert_int_gt(minimap_box(game).cols, 0);
    type(game, "ZZZZZZ");
    ck_assert_int_eq(game->camera.zoom, -2);
    ck_assert_int_eq(minimap_box(game).cols, 0);
    game_free(game);
}

TEST_EACH(the_keys_reach_each_corner_at_any_zoom, 7) {
    Game *game = play_world(empty_world(333, 171, 1), 31, 9);
    camera_zoom(&game->camera, game->world, _i - 3, game->hand.cursor);
    type(game, "t");
    for (int i = 0; i < 50; i++) type(game, "LK");
    ck_assert(rect_contains(camera_area(&game->camera), (Point){332, 170}));
    type(game, " ");
    for (int i = 0; i < 50; i++) type(game, "HJ");
    type(game, " ");
    ck_assert(world_get(game->world, 332, 170).kind && world_get(game->world, 0, 0).kind);
    game_free(game);
}

TEST(the_view_pans_by_keys_by_dragging_and_by_the_minimap) {
    Game *game = play_world(empty_world(400, 400, 1), 80, 24);
    const Camera start = game->camera;
    press(game, K_END);
    ck_assert_int_eq(game->camera.x, start.x + 40);
    drag(game, BUTTON_MIDDLE, 10, 10, 15, 13);
    ck_assert_int_eq(game->camera.x, start.x + 35);
    ck_assert_int_eq(game->camera.y, start.y + 6);
    const Box map = minimap_box(game);
    drag(game, BUTTON_LEFT, map.col + 3, map.row + 2, map.col, map.row);
    ck_assert(rect_contains(camera_area(&game->camera), (Point){0, 370}));
    ck_assert_int_eq(game->edits, 0);
    game_free(game);
}

TEST(a_tall_world_opens_at_the_surface_of_its_ground) {
    World *world = empty_world(200, 400, 1);
    fill(world, "stone", (Rect){0, 0, 200, 300});
    Game *game = play_world(world, 80, 24);
    ck_assert(rect_contains(camera_area(&game->camera), (Point){100, 290}));
    ck_assert_int_gt(game->hand.cursor.y, 300);
    type(game, "r");
    ck_assert_int_eq(game->camera.y, 0);
    game_free(game);
}

static const char *const sizings[] = {"scene dam", "resize 20x20"};

TEST_EACH(undo_and_redo_bring_back_whether_the_world_follows_the_screen, COUNT_OF(sizings)) {
    Game *game = play_screen(40, 12);
    command(game, sizings[_i]);
    const int width = world_width(game->world);
    resize_screen(game, 200, 12);
    type(game, "u");
    ck_assert_int_eq(world_width(game->world), 200);
    type(game, "U");
    resize_screen(game, 300, 12);
    ck_assert_int_eq(world_width(game->world), width);
    game_free(game);
}
