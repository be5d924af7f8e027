#include "support/player.h"

#include <string.h>

TEST(a_new_game_is_empty_with_sand_near_the_top_centre) {
    Player *player = play_screen(80, 24);
    ck_assert_int_eq(cells_of(player_world(player), "air"), 80 * 46);
    ck_assert_str_eq(material_in_hand(player), "sand");
    ck_assert_int_eq(player->cursor.cell.x, 40);
    ck_assert_int_ge(player->cursor.cell.y, 38);
    ck_assert(strstr(player->notice.text, "mouse") && strstr(player->notice.text, "?"));
    advance(player, 2);
    ck_assert(player_idle_beats(player) == BEATS_FOREVER);
    solo_free(player);
}

TEST(the_smallest_brush_paints_both_cells_of_a_character) {
    Player *player = play_picture(empty_world(5, 4, 1));
    type(player, "[[t");
    click(player, 0, 0);
    type(player, "wlj dl ");
    ASSERT_PICTURE(player_world(player), "#....", "#....", ".~%..", ".~%..");
    solo_free(player);
}

TEST(a_fast_drag_leaves_no_gaps_and_the_right_button_erases) {
    Player *player = play_picture(empty_world(300, 2, 1));
    type(player, "[t");
    drag(player, BUTTON_LEFT, 0, 0, 299, 0);
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 600);
    drag(player, BUTTON_RIGHT, 299, 0, 100, 0);
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 200);
    ck_assert_str_eq(material_in_hand(player), "stone");
    solo_free(player);
}

TEST_EACH(a_held_button_or_pen_pours_until_it_is_let_go, 2) {
    Player *player = play_screen(80, 24);
    _i ? type(player, "\r") : mouse(player, EVENT_PRESS, BUTTON_LEFT, 40, 2);
    ck_assert_int_eq(status_shows(player, "pen down"), _i);
    const int64_t dab = cells_of(player_world(player), "sand");
    advance(player, 120);
    _i ? type(player, "\r") : mouse(player, EVENT_RELEASE, BUTTON_LEFT, 40, 2);
    const int64_t poured = cells_of(player_world(player), "sand");
    ck_assert_int_gt(poured, 5 * dab);
    advance(player, 120);
    ck_assert_int_eq(cells_of(player_world(player), "sand"), poured);
    type(player, "u");
    ck_assert_int_eq(cells_of(player_world(player), "sand"), 0);
    solo_free(player);
}

TEST(a_pen_that_changes_nothing_lets_the_game_rest) {
    Player *player = play_screen(80, 24);
    type(player, "t\r");
    advance(player, 10);
    ck_assert(player_idle_beats(player) == BEATS_FOREVER);
    type(player, "e");
    advance(player, 1);
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 0);
    solo_free(player);
}

TEST(a_new_press_ends_a_stroke_whose_release_was_lost) {
    Player *player = play_picture(empty_world(5, 2, 1));
    type(player, "[t");
    mouse(player, EVENT_PRESS, BUTTON_LEFT, 0, 0);
    click(player, 4, 0);
    ASSERT_PICTURE(player_world(player), "#...#", "#...#");
    solo_free(player);
}

TEST(the_strip_and_its_keys_choose_materials) {
    Player *player = play_screen(80, 24);
    click_on(player, "stone");
    ck_assert_str_eq(material_in_hand(player), "stone");
    type(player, "\t");
    ck_assert_str_eq(material_in_hand(player), "eraser");
    command(player, "favourites Dirt, water");
    press(player, K_SHIFT_TAB);
    ck_assert_str_eq(material_in_hand(player), "water");
    type(player, "\t");
    ck_assert_str_eq(material_in_hand(player), "dirt");
    ck_assert_int_eq(room_edits(player->room), 0);
    solo_free(player);
}

TEST(the_wheel_sizes_the_brush_within_its_limits) {
    Player *player = play_screen(80, 24);
    for (int i = 0; i < 30; i++) mouse(player, EVENT_WHEEL_UP, BUTTON_NONE, 0, 0);
    ck_assert_int_eq(player->tool.size, BRUSH_MAX_SIZE);
    for (int i = 0; i < 30; i++) mouse(player, EVENT_WHEEL_DOWN, BUTTON_NONE, 0, 0);
    ck_assert_int_eq(player->tool.size, 1);
    solo_free(player);
}

TEST(a_binding_replaces_a_default_key) {
    Player *player = play_screen(80, 24);
    ck_assert(bindings_set(&player->bindings, 'q', "") &&
              bindings_set(&player->bindings, 'w', "material stone"));
    type(player, "qw");
    ck_assert(!player->quit);
    ck_assert_str_eq(material_in_hand(player), "stone");
    solo_free(player);
}

TEST(pasted_text_runs_no_commands) {
    Player *player = play_screen(80, 24);
    for (const char *text = " wq\r"; *text; text++)
        input_handle(player, &(Event){.type = EVENT_PASTE, .key = *text});
    ck_assert(!player->quit && !room_edits(player->room));
    solo_free(player);
}
