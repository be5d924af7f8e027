#include "player/status.h"
#include "script/game.h"
#include "support/screen.h"

#include <string.h>

static void assert_shows(const Player *player, Display display, const char *words) {
    const char *text = screen_text(player, display);
    ck_assert_msg(strstr(text, words), "no \"%s\" in:\n%s", words, text);
}

static void assert_drawable(const Frame *frame, Display display) {
    bool sound = frame->cursor_col >= 0 && frame->cursor_col < frame->cols &&
                 frame->cursor_row >= 0 && frame->cursor_row < frame->rows;
    for (int i = 0; i < frame->cols * frame->rows; i++) {
        const Tile tile = frame->tiles[i];
        const bool after_wide = i % frame->cols && frame->tiles[i - 1].glyph == U'砂';
        sound &= tile.fore < display.colors && tile.back < display.colors;
        sound &= after_wide == !tile.glyph;
        sound &= tile.glyph != U'砂' || (i + 1) % frame->cols;
        if (tile.glyph)
            sound &=
                tile.glyph >= ' ' && (tile.glyph < 0x7f || (display.unicode && tile.glyph >= 0xa0));
    }
    ck_assert(sound);
}

TEST(the_status_line_begins_with_the_material_and_tells_of_the_link) {
    Player *player = screen_game(NULL, 80, 24);
    type(player, "w");
    assert_shows(player, DEFAULT_DISPLAY, "\nwater ");
    ck_assert_ptr_null(strstr(screen_text(player, DEFAULT_DISPLAY), "slow link"));
    assert_shows(player, (Display){.limited = true}, "\nwater ");
    assert_shows(player, (Display){.limited = true}, "slow link");
    assert_shows(player, (Display){.limited = true}, "paused");
    solo_free(player);
}
END_TEST

TEST_EACH(help_and_the_palette_are_whole_at_80x24, 2) {
    Player *player = screen_game(NULL, 80, 24);
    type(player, _i ? "?" : "m");
    ck_assert_int_gt(player->menu.count, 20);
    for (int i = 0; i < player->menu.count; i++)
        assert_shows(player, DEFAULT_DISPLAY, player->menu.items[i].label);
    solo_free(player);
}
END_TEST

TEST(the_command_line_keeps_its_caret_in_sight) {
    Player *player = screen_game(NULL, 20, 5);
    type(player, ":material wa\t");
    assert_shows(player, DEFAULT_DISPLAY, "water");
    assert_shows(player, DEFAULT_DISPLAY, "wall");
    type(player, " and a long way further");
    assert_shows(player, DEFAULT_DISPLAY, "way further\n");
    solo_free(player);
}
END_TEST

TEST(each_lens_has_a_legend) {
    Player *player = screen_game(NULL, 80, 24);
    static const char *const ends[][2] = {{"heat", "1500"}, {"pressure", "150"}, {"speed", "220"}};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        type(player, "v");
        player->notice.kind = NOTICE_NONE;
        for (int end = 0; end < 2; end++) assert_shows(player, DEFAULT_DISPLAY, ends[i][end]);
    }
    input_command(player, "view heat");
    fill(writable_world(player), "lava", (Rect){0, 20, 4, 2});
    assert_shows(player, (Display){0}, "\n5555");
    solo_free(player);
}
END_TEST

TEST(pressure_grows_with_depth_and_spreads_under_a_roof) {
    Player *player = screen_game(empty_world(20, 46, 1), 20, 24);
    fill(writable_world(player), "water", (Rect){0, 0, 2, 42});
    fill(writable_world(player), "water", (Rect){2, 0, 3, 2});
    fill(writable_world(player), "water", (Rect){6, 0, 2, 2});
    input_command(player, "view pressure");
    player->notice.kind = NOTICE_NONE;
    assert_shows(player, (Display){0}, "\n11\n22\n22\n");
    assert_shows(player, (Display){0}, "\n22\n33\n33333 ~~\n");
    solo_free(player);
}
END_TEST

TEST(liquid_has_the_pressure_of_the_air_that_is_trapped_over_it) {
    Player *player = screen_game(empty_world(20, 46, 1), 20, 24);
    World *world = writable_world(player);
    fill(world, "water", (Rect){0, 0, 20, 40});
    fill(world, "wall", (Rect){4, 4, 12, 10});
    fill(world, "air", (Rect){5, 4, 10, 9});
    world_step(world, 900);
    input_command(player, "view pressure");
    player->notice.kind = NOTICE_NONE;
    assert_shows(player, (Display){0}, "\n2222X2222222222X2222\n22222222222222222222");
    solo_free(player);
}

TEST(the_speed_of_a_body_shows) {
    Player *player = screen_game(empty_world(20, 46, 1), 20, 24);
    fill(writable_world(player), "brick", (Rect){2, 34, 4, 4});
    world_step(writable_world(player), 16);
    input_command(player, "view speed");
    player->notice.kind = NOTICE_NONE;
    assert_shows(player, (Display){0}, "\n  4444");
    solo_free(player);
}

TEST(a_long_notice_breaks_between_sentences_and_is_centred) {
    Player *player = screen_game(NULL, 26, 8);
    player_notify(player, NOTICE_HINT, "This is said first. Then a second.");
    ASSERT_SCREEN(player, DEFAULT_DISPLAY, "   This is said first.", "      Then a second.");
    solo_free(player);
}
END_TEST

TEST(a_tape_that_has_used_no_cursor_shows_none) {
    Player *player = screen_game(NULL, 20, 8);
    View *view = view_new();
    const Frame *frame = view_draw(view, player, &(Overlay){.idle = true}, DEFAULT_DISPLAY, 20, 8);
    for (int i = 0; i < 20 * 7; i++)
        ck_assert(frame->tiles[i].glyph == ' ' &&
                  frame->tiles[i].back == frame->tiles[i - i % 20].back);
    view_free(view);
    solo_free(player);
}
END_TEST

TEST(the_inspector_describes_the_cell_under_the_cursor) {
    Player *player = screen_game(NULL, 80, 24);
    input_command(player, "tool inspect");
    const Cell cell = {.kind = kind_named("water"), .amount = 321, .heat = 45};
    world_set(writable_world(player), player->cursor.cell.x, player->cursor.cell.y, cell);
    assert_shows(player, DEFAULT_DISPLAY, "321 of 1024");
    assert_shows(player, DEFAULT_DISPLAY, "45 C");
    solo_free(player);
}
END_TEST

TEST(the_minimap_shows_what_is_out_of_view) {
    Player *player = screen_game(empty_world(800, 460, 1), 80, 24);
    ck_assert_ptr_null(strchr(screen_text(player, DEFAULT_DISPLAY), '~'));
    fill(writable_world(player), "water", (Rect){0, 0, 200, 200});
    assert_shows(player, DEFAULT_DISPLAY, "~~~");
    solo_free(player);
}
END_TEST

TEST(a_rewind_has_a_bar) {
    Player *player = screen_game(NULL, 80, 24);
    type(player, "p\r");
    advance(player, 200);
    type(player, "\r<");
    assert_shows(player, DEFAULT_DISPLAY, "==|--");
    solo_free(player);
}
END_TEST

TEST_EACH(the_minimap_lies_below_the_rewind_bar_and_a_legend, 3) {
    Player *player = screen_game(empty_world(800, 460, 1), 80, 24);
    type(player, " :step 90\r");
    if (_i != 0) command(player, "view heat");
    if (_i != 1) command(player, "rewind");
    player->notice = (Notice){0};
    const Box map = minimap_box(player);
    const Frame *frame = screen_frame(player, DEFAULT_DISPLAY);
    ck_assert_int_eq(frame_row(frame, map.row - 1)[map.col - 1].glyph, '+');
    ck_assert_int_eq(map.row - 1, _i == 2 ? 2 : 1);
    solo_free(player);
}
END_TEST

TEST(the_inspector_shows_its_facts_whole_and_leaves_the_minimap_clear) {
    Player *player = screen_game(empty_world(800, 460, 1), 80, 24);
    command(player, "tool inspect");
    mouse(player, EVENT_MOVE, BUTTON_LEFT, 5, 15);
    player->notice = (Notice){0};
    assert_shows(player, DEFAULT_DISPLAY, "1.00 atm, oxygen 100%");
    const Box map = minimap_box(player);
    const Tile *below = frame_row(screen_frame(player, DEFAULT_DISPLAY), map.row + map.rows);
    for (int col = map.col; col < map.col + map.cols; col++)
        ck_assert_int_eq(below[col].glyph, '-');
    solo_free(player);
}
END_TEST

TEST(a_clip_does_not_show_that_it_is_a_rewind) {
    Player *player = screen_game(NULL, 80, 24);
    View *view = view_new();
    const Overlay clip = {.idle = true, .clip = true};
    Tile playing[80];
    type(player, " p:step 90\r");
    memcpy(playing, frame_row(view_draw(view, player, &clip, DEFAULT_DISPLAY, 80, 24), 23),
           sizeof playing);
    type(player, "<");
    ck_assert(status_shows(player, "paused") && room_shows_the_past(player->room));
    const Tile *rewound = frame_row(view_draw(view, player, &clip, DEFAULT_DISPLAY, 80, 24), 23);
    for (int col = 0; col < 80; col++) ck_assert_int_eq(rewound[col].glyph, playing[col].glyph);
    view_free(view);
    solo_free(player);
}
END_TEST

TEST(users_text_stays_text) {
    Player *player = screen_game(NULL, 12, 4);
    player_notify(player, NOTICE_INFO, "x");
    strcpy(player->notice.text, "砂\033[m\xc2\x9b\xff"
                                "e\xcc\x81");
    assert_shows(player, DEFAULT_DISPLAY, "砂?[m??e");
    assert_shows(player, (Display){0}, "??[m??e");
    solo_free(player);
}
END_TEST

TEST_EACH(every_panel_fits_every_screen, 60) {
    static const char *const keys[] = {"", "?", "m", "mzz", ":\t", "gv", "gm", "z x LJ", "Z"};
    static const Display displays[] = {{0},
                                       {.unicode = true},
                                       {.colors = 8},
                                       {.colors = 16, .unicode = true, .light = true},
                                       {.colors = 256},
                                       {.colors = 256, .unicode = true, .limited = true}};
    uint64_t dice = _i;
    const int cols = _i < 9 ? 1 + _i % 3 : 1 + random_below(&dice, 100);
    const int rows = _i < 9 ? 1 + _i / 3 : 1 + random_below(&dice, 30);
    const Overlay overlay = {
        .playing = true, .frozen = true, .pointer = true, .col = 3, .keys = "砂 Enter"};
    const Display display = displays[_i % COUNT_OF(displays)];
    View *view = view_new();
    for (int i = 0; i < COUNT_OF(keys); i++) {
        Player *player = screen_game(empty_world(120, 70, 1), cols, rows);
        world_generate(writable_world(player), "caves");
        if (i % 2) input_command(player, "tool inspect");
        type(player, keys[i]);
        player_notify(player, NOTICE_ERROR, "砂砂砂 cannot open 砂砂砂砂砂砂砂砂砂砂砂");
        assert_drawable(view_draw(view, player, &overlay, display, cols, rows), display);
        assert_drawable(view_draw(view, player, &overlay, display, 1 + random_below(&dice, 100),
                                  1 + random_below(&dice, 30)),
                        display);
        solo_free(player);
    }
    view_free(view);
}
END_TEST

TEST(the_picker_shows_the_world_that_it_would_open) {
    Player *player = screen_game(NULL, 80, 24);
    Game game = {0};
    game_attach(&game, player);
    input_command(player, "open");
    type(player, "hourglass");
    assert_shows(player, DEFAULT_DISPLAY, ":::::");
    ck_assert(game_detach(&game, &(Error){0}));
    solo_free(player);
}
END_TEST
