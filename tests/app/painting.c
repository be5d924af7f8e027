#include "support/player.h"

#include <string.h>

TEST(a_new_game_is_empty_with_sand_near_the_top_centre) {
    Game *game = play_screen(80, 24);
    ck_assert_int_eq(cells_of(game->world, "air"), 80 * 46);
    ck_assert_str_eq(material_in_hand(game), "sand");
    ck_assert_int_eq(game->hand.cursor.x, 40);
    ck_assert_int_ge(game->hand.cursor.y, 38);
    ck_assert(strstr(game->notice.text, "mouse") && strstr(game->notice.text, "?"));
    game_advance(game, 2);
    ck_assert(game_idle_beats(game) == BEATS_FOREVER);
    game_free(game);
}

TEST(the_smallest_brush_paints_both_cells_of_a_character) {
    Game *game = play_picture(empty_world(5, 4, 1));
    type(game, "[[t");
    click(game, 0, 0);
    type(game, "wlj dl ");
    ASSERT_PICTURE(game->world, "#....", "#....", ".~%..", ".~%..");
    game_free(game);
}

TEST(a_fast_drag_leaves_no_gaps_and_the_right_button_erases) {
    Game *game = play_picture(empty_world(300, 2, 1));
    type(game, "[t");
    drag(game, BUTTON_LEFT, 0, 0, 299, 0);
    ck_assert_int_eq(cells_of(game->world, "stone"), 600);
    drag(game, BUTTON_RIGHT, 299, 0, 100, 0);
    ck_assert_int_eq(cells_of(game->world, "stone"), 200);
    ck_assert_str_eq(material_in_hand(game), "stone");
    game_free(game);
}

TEST_EACH(a_held_button_or_pen_pours_until_it_is_let_go, 2) {
    Game *game = play_screen(80, 24);
    _i ? type(game, "\r") : mouse(game, EVENT_PRESS, BUTTON_LEFT, 40, 2);
    ck_assert_int_eq(status_shows(game, "pen down"), _i);
    const int64_t dab = cells_of(game->world, "sand");
    game_advance(game, 120);
    _i ? type(game, "\r") : mouse(game, EVENT_RELEASE, BUTTON_LEFT, 40, 2);
    const int64_t poured = cells_of(game->world, "sand");
    ck_assert_int_gt(poured, 5 * dab);
    game_advance(game, 120);
    ck_assert_int_eq(cells_of(game->world, "sand"), poured);
    type(game, "u");
    ck_assert_int_eq(cells_of(game->world, "sand"), 0);
    game_free(game);
}

TEST(a_pen_that_changes_nothing_lets_the_game_rest) {
    Game *game = play_screen(80, 24);
    type(game, "t\r");
    game_advance(game, 10);
    ck_assert(game_idle_beats(game) == BEATS_FOREVER);
    type(game, "e");
    game_advance(game, 1);
    ck_assert_int_eq(cells_of(game->world, "stone"), 0);
    game_free(game);
}

TEST(a_new_press_ends_a_stroke_whose_release_was_lost) {
    Game *game = play_picture(empty_world(5, 2, 1));
    type(game, "[t");
    mouse(game, EVENT_PRESS, BUTTON_LEFT, 0, 0);
    click(game, 4, 0);
    ASSERT_PICTURE(game->world, "#...#", "#...#");
    game_free(game);
}

TEST(the_strip_and_its_keys_choose_materials) {
    Game *game = play_screen(80, 24);
    click_on(game, "stone");
    ck_assert_str_eq(material_in_hand(game), "stone");
    type(game, "\t");
    ck_assert_str_eq(material_in_hand(game), "eraser");
    command(game, "favourites Dirt, water");
    press(game, K_SHIFT_TAB);
    ck_assert_str_eq(material_in_hand(game), "water");
    type(game, "\t");
    ck_assert_str_eq(material_in_hand(game), "dirt");
    ck_assert_int_eq(game->edits, 0);
    game_free(game);
}

TEST(the_wheel_sizes_the_brush_within_its_limits) {
    Game *game = play_screen(80, 24);
    for (int i = 0; i < 30; i++) mouse(game, EVENT_WHEEL_UP, BUTTON_NONE, 0, 0);
    ck_assert_int_eq(game->hand.size, BRUSH_MAX_SIZE);
    for (int i = 0; i < 30; i++) mouse(game, EVENT_WHEEL_DOWN, BUTTON_NONE, 0, 0);
    ck_assert_int_eq(game->hand.size, 1);
    game_free(game);
}

TEST(a_binding_replaces_a_default_key) {
    Game *game = play_screen(80, 24);
    ck_assert(game_bind(game, 'q', "") && game_bind(game, 'w', "material stone"));
    type(game, "qw");
    ck_assert(!game->quit);
    ck_assert_str_eq(material_in_hand(game), "stone");
    game_free(game);
}

TEST(pasted_text_runs_no_commands) {
    Game *game = play_screen(80, 24);
    for (const char *text = " wq\r"; *text; text++)
        game_handle(game, &(Event){.type = EVENT_PASTE, .key = *text});
    ck_assert(!game->quit && !game->edits);
    game_free(game);
}
