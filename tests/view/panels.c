#include "app/files.h"
#include "support/screen.h"

#include <string.h>

static void assert_shows(const Game *game, Display display, const char *words) {
    const char *text = screen_text(game, display);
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
    Game *game = screen_game(NULL, 80, 24);
    screen_type(game, "w");
    assert_shows(game, DEFAULT_DISPLAY, "\nwater ");
    ck_assert_ptr_null(strstr(screen_text(game, DEFAULT_DISPLAY), "slow link"));
    assert_shows(game, (Display){.limited = true}, "\nwater ");
    assert_shows(game, (Display){.limited = true}, "slow link");
    assert_shows(game, (Display){.limited = true}, "paused");
    game_free(game);
}
END_TEST

TEST_EACH(help_and_the_palette_are_whole_at_80x24, 2) {
    Game *game = screen_game(NULL, 80, 24);
    screen_type(game, _i ? "?" : "m");
    ck_assert_int_gt(game->menu.count, 20);
    for (int i = 0; i < game->menu.count; i++)
        assert_shows(game, DEFAULT_DISPLAY, game->menu.items[i].label);
    game_free(game);
}
END_TEST

TEST(the_command_line_keeps_its_caret_in_sight) {
    Game *game = screen_game(NULL, 20, 5);
    screen_type(game, ":material wa\t");
    assert_shows(game, DEFAULT_DISPLAY, "water");
    assert_shows(game, DEFAULT_DISPLAY, "wall");
    screen_type(game, " and a long way further");
    assert_shows(game, DEFAULT_DISPLAY, "way further\n");
    game_free(game);
}
END_TEST

TEST(each_lens_has_a_legend) {
    Game *game = screen_game(NULL, 80, 24);
    static const char *const ends[][2] = {{"heat", "1500"}, {"pressure", "150"}, {"speed", "220"}};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        screen_type(game, "v");
        game->notice.kind = NOTICE_NONE;
        for (int end = 0; end < 2; end++) assert_shows(game, DEFAULT_DISPLAY, ends[i][end]);
    }
    game_command(game, "view heat");
    fill(game->world, "lava", (Rect){0, 20, 4, 2});
    assert_shows(game, (Display){0}, "\n5555");
    game_free(game);
}
END_TEST

TEST(pressure_grows_with_depth_and_spreads_under_a_roof) {
    Game *game = screen_game(empty_world(20, 46, 1), 20, 24);
    fill(game->world, "water", (Rect){0, 0, 2, 42});
    fill(game->world, "water", (Rect){2, 0, 3, 2});
    fill(game->world, "water", (Rect){6, 0, 2, 2});
    game_command(game, "view pressure");
    game->notice.kind = NOTICE_NONE;
    assert_shows(game, (Display){0}, "\n11\n22\n22\n");
    assert_shows(game, (Display){0}, "\n22\n33\n33333 ~~\n");
    game_free(game);
}
END_TEST

TEST(a_long_notice_breaks_between_sentences_and_is_centred) {
    Game *game = screen_game(NULL, 26, 8);
    game_notify(game, NOTICE_HINT, "This is said first. Then a second.");
    ASSERT_SCREEN(game, DEFAULT_DISPLAY, "   This is said first.", "      Then a second.");
    game_free(game);
}
END_TEST

TEST(a_tape_that_has_used_no_cursor_shows_none) {
    Game *game = screen_game(NULL, 20, 8);
    View *view = view_new();
    const Frame *frame = view_draw(view, game, &(Overlay){.idle = true}, DEFAULT_DISPLAY, 20, 8);
    for (int i = 0; i < 20 * 7; i++) ck_assert(tile_equals(frame->tiles[i], BLANK_TILE));
    view_free(view);
    game_free(game);
}
END_TEST

TEST(the_inspector_describes_the_cell_under_the_cursor) {
    Game *game = screen_game(NULL, 80, 24);
    game_command(game, "tool inspect");
    const Cell cell = {.kind = kind_named("water"), .amount = 321, .heat = 45};
    world_set(game->world, game->hand.cursor.x, game->hand.cursor.y, cell);
    assert_shows(game, DEFAULT_DISPLAY, "321 of 1024");
    assert_shows(game, DEFAULT_DISPLAY, "45 C");
    game_free(game);
}
END_TEST

TEST(the_minimap_shows_what_is_out_of_view) {
    Game *game = screen_game(empty_world(800, 460, 1), 80, 24);
    ck_assert_ptr_null(strchr(screen_text(game, DEFAULT_DISPLAY), '~'));
    fill(game->world, "water", (Rect){0, 0, 200, 200});
    assert_shows(game, DEFAULT_DISPLAY, "~~~");
    game_free(game);
}
END_TEST

TEST(a_rewind_has_a_bar) {
    Game *game = screen_game(NULL, 80, 24);
    screen_type(game, "p\r");
    game_advance(game, 200);
    screen_type(game, "\r<");
    assert_shows(game, DEFAULT_DISPLAY, "==|--");
    game_free(game);
}
END_TEST

TEST(users_text_stays_text) {
    Game *game = screen_game(NULL, 12, 4);
    game_notify(game, NOTICE_INFO, "x");
    strcpy(game->notice.text, "砂\033[m\xc2\x9b\xff"
                              "e\xcc\x81");
    assert_shows(game, DEFAULT_DISPLAY, "砂?[m??e");
    assert_shows(game, (Display){0}, "??[m??e");
    game_free(game);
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
        Game *game = screen_game(empty_world(120, 70, 1), cols, rows);
        world_generate(game->world, "caves");
        if (i % 2) game_command(game, "tool inspect");
        screen_type(game, keys[i]);
        game_notify(game, NOTICE_ERROR, "砂砂砂 cannot open 砂砂砂砂砂砂砂砂砂砂砂");
        assert_drawable(view_draw(view, game, &overlay, display, cols, rows), display);
        assert_drawable(view_draw(view, game, &overlay, display, 1 + random_below(&dice, 100),
                                  1 + random_below(&dice, 30)),
                        display);
        game_free(game);
    }
    view_free(view);
}
END_TEST

TEST(the_picker_shows_the_world_that_it_would_open) {
    Game *game = screen_game(NULL, 80, 24);
    Files files;
    files_attach(&files, game);
    game_command(game, "open");
    screen_type(game, "hourglass");
    assert_shows(game, DEFAULT_DISPLAY, ":::::");
    ck_assert(files_detach(game, &(Error){0}));
    game_free(game);
}
END_TEST
