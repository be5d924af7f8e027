#include "player/glyph_mode.h"

#include "player/guest.h"
#include "support/player.h"
#include "view/projection.h"

#include <stdio.h>
#include <string.h>

static const GlyphSupport everything = {.unicode = true, .fine = true, .pixel_density = 5};

static void run_line(void *player, const char *line) {
    command(player, line);
}

static bool follow(Player *player, GlyphSupport support) {
    return glyph_mode_follow(player, support, run_line, player);
}

static void assert_size(const Player *player, int width, int height) {
    ck_assert_int_eq(world_width(player_world(player)), width);
    ck_assert_int_eq(world_height(player_world(player)), height);
}

static const struct {
    GlyphSupport support;
    const char *modes; // the initial of each that `g` reaches
} cycles[] = {
    {{.unicode = true, .fine = true, .pixel_density = 4}, "bfpab"},
    {{.unicode = true, .fine = true, .too_slow = true}, "bfab"},
    {{.unicode = true, .pixel_density = 3}, "bpab"},
    {{.pixel_density = 3}, "pap"},
    {{0}, "aa"},
};

TEST_EACH(g_steps_through_the_modes_that_the_terminal_can_show, COUNT_OF(cycles)) {
    Player *player = play_screen(80, 24);
    for (const char *mode = cycles[_i].modes; *mode; mode++) {
        type(player, "g");
        ck_assert(follow(player, cycles[_i].support));
        ck_assert_int_eq(*glyphs_names[player->glyphs], *mode);
        ck_assert(!follow(player, cycles[_i].support));
        assert_size(player, 80 * player->camera.density, 46 * player->camera.density);
    }
    solo_free(player);
}
END_TEST

TEST(with_no_terminal_to_follow_g_alternates_ascii_and_blocks) {
    Player *player = play_screen(80, 24);
    for (int i = 1; i < 5; i++) {
        type(player, "g");
        ck_assert_int_eq(player->glyphs, i % 2 ? GLYPHS_BLOCKS : GLYPHS_ASCII);
    }
    solo_free(player);
}
END_TEST

TEST(a_mode_that_cannot_be_shown_gives_way_with_a_word_and_comes_back) {
    Player *player = play_screen(80, 24);
    command(player, "glyphs pixels");
    follow(player, (GlyphSupport){.unicode = true});
    ck_assert_str_eq(player->notice.text, "This terminal cannot show pixels: using blocks");
    follow(player, everything);
    ck_assert(player->glyphs == GLYPHS_PIXELS && player->camera.density == 5);
    ck_assert(!follow(player, (GlyphSupport){.unicode = true, .fine = true, .too_slow = true}));
    ck_assert_str_eq(player->notice.text, "The link is too slow for pixels: using fine");
    solo_free(player);
}
END_TEST

TEST(a_painted_world_keeps_its_size_and_stays_in_view_and_a_new_one_takes_the_modes) {
    Player *player = play_screen(80, 24);
    command(player, "material stone");
    command(player, "paint");
    const uint64_t hash = world_hash(player_world(player));
    for (int i = 0; i < 6; i++) {
        type(player, "g");
        follow(player, everything);
        resize_screen(player, 80, 24);
        const Rect area = camera_area(&player->camera);
        ck_assert(world_hash(player_world(player)) == hash && area.width == 80 &&
                  area.height == 46);
    }
    ck_assert_int_eq(player->glyphs, GLYPHS_FINE);
    type(player, "r");
    assert_size(player, 160, 92);
    ck_assert_int_eq(camera_area(&player->camera).width, 160);
    solo_free(player);
}
END_TEST

static const int densities[] = {2, 3, 4, 5, 7};

TEST_EACH(the_mouse_is_exact_to_a_cell, COUNT_OF(densities)) {
    const int wide = densities[_i], tall = 2 * wide;
    Player *player = play_screen(20, 8);
    char line[32];
    snprintf(line, sizeof line, wide == 2 ? "glyphs fine" : "glyphs pixels %d", wide);
    command(player, line);
    command(player, "brush 1");
    command(player, "material wall");
    for (int i = 0; i < wide * tall; i++) {
        Event event = {.type = EVENT_PRESS,
                       .button = BUTTON_LEFT,
                       .col = 3,
                       .row = 6,
                       .exact = true,
                       .part_col = (uint8_t)((2 * (i % wide) + 1) * 128 / wide),
                       .part_row = (uint8_t)((2 * (i / wide) + 1) * 128 / tall)};
        input_handle(player, &event);
        event.type = EVENT_RELEASE;
        input_handle(player, &event);
        ck_assert_int_eq(cells_of(player_world(player), "wall"), i + 1);
        ck_assert(world_get(player_world(player), 3 * wide + i % wide, tall - 1 - i / wide).kind);
    }
    solo_free(player);
}
END_TEST

TEST(only_live_play_enlarges_a_scene_and_zoom_steps_on_from_there) {
    Player *player = play_screen(240, 70);
    command(player, "scene dam");
    ck_assert_int_eq(camera_area(&player->camera).width, 240);
    follow(player, everything);
    ck_assert_int_eq(camera_area(&player->camera).width, 80);
    resize_screen(player, 120, 70);
    ck_assert_int_eq(camera_area(&player->camera).width, 80);
    type(player, "z");
    ck_assert_int_eq(player->camera.zoom, 1);
    command(player, "zoom fit");
    type(player, "Z");
    ck_assert_int_eq(camera_area(&player->camera).width, 120);
    solo_free(player);
}
END_TEST

TEST_EACH(in_an_enlarged_world_a_click_reaches_every_cell, 8) {
    uint64_t dice = _i;
    Player *player = play_world(empty_world(20, 14, 1), 21 + random_below(&dice, 40),
                                9 + random_below(&dice, 20));
    command(player, "zoom fit");
    command(player, "material wall");
    command(player, "brush 1");
    const Projection projection = projection_of_camera(&player->camera);
    for (int i = 0; i < player->cols * (player->rows - 1); i++)
        click(player, i % player->cols, i / player->cols);
    // Where a cell is at least a character tall, a click on it picks that very cell.
    for (int i = 0; i < 20 * 14 && camera_step(&player->camera).y == 1; i++) {
        const Point place = projection_character(&projection, (Point){i % 20, i / 20});
        click(player, place.x, place.y);
        ck_assert(player->cursor.cell.x == i % 20 && player->cursor.cell.y == i / 20);
    }
    ck_assert_int_eq(cells_of(player_world(player), "wall"), 20 * 14);
    solo_free(player);
}
END_TEST

TEST(a_guests_world_is_within_the_limit_in_any_mode) {
    const PlayerSetup setup = {.cols = 2000,
                               .rows = 1000,
                               .glyphs = GLYPHS_PIXELS,
                               .pixel_density = MAX_DENSITY,
                               .restricted = true};
    ck_assert(guest_check_size(player_first_world_size(&setup), &(Error){0}));
}
END_TEST
