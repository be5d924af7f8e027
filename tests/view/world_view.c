#include "support/screen.h"
#include "view/color.h"

#include <string.h>

static const Display bare = {0};

static Game *showing(World *world) {
    return screen_game(world, world_width(world), world_height(world) / 2 + 1);
}

static Tile tile_at(const Game *game, Display display, int col, int row) {
    return frame_row(screen_frame(game, display), row)[col];
}

static void assert_same(const Frame *a, const Frame *b) {
    ck_assert(a->cols == b->cols && a->rows == b->rows);
    ck_assert(memcmp(a->tiles, b->tiles, sizeof(Tile) * a->cols * a->rows) == 0);
}

TEST(a_pair_of_cells_picks_a_glyph) {
    Game *game = showing(PICTURE(":.:..4~#%", //
                                 ".::3~~~#%"));
    ASSERT_SCREEN(game, DEFAULT_DISPLAY, "'.:_-=~#%");
    ASSERT_SCREEN(game, bare, "'.:_-=~#%");
    game_free(game);
}
END_TEST

TEST(blocks_show_halves_and_the_level_of_a_liquid) {
    Game *game = showing(PICTURE(":..........4", //
                                 ".:246.~....~"));
    game_command(game, "glyphs blocks");
    ASSERT_SCREEN(game, DEFAULT_DISPLAY, "▀▄▁▂▃ ▄    ▆");
    ASSERT_SCREEN(game, (Display){.colors = 256}, "'.__- -    =");
    game_free(game);
}
END_TEST

TEST(common_materials_differ_without_colour) {
    static const char *const names[] = {"sand", "water", "dirt",  "stone", "wall",  "wood",
                                        "oil",  "fire",  "lava",  "acid",  "plant", "ice",
                                        "snow", "metal", "smoke", "steam"};
    Game *game = showing(empty_world(COUNT_OF(names), 20, 1));
    for (int x = 0; x < COUNT_OF(names); x++) fill(game->world, names[x], (Rect){x, 0, 1, 2});
    const Tile *tiles = frame_row(screen_frame(game, bare), 9);
    for (int a = 0; a < COUNT_OF(names); a++)
        for (int b = 0; b < a; b++)
            ck_assert_msg(tiles[a].glyph != tiles[b].glyph, "%s displays like %s", names[a],
                          names[b]);
    game_free(game);
}
END_TEST

TEST(water_changes_colour_with_depth_and_speed) {
    Game *game = showing(empty_world(20, 40, 1));
    fill(game->world, "water", (Rect){0, 0, 20, 40});
    const Tile surface = tile_at(game, DEFAULT_DISPLAY, 0, 0),
               deep = tile_at(game, DEFAULT_DISPLAY, 0, 19);
    ck_assert_int_ne(surface.fore, deep.fore);
    Cell fast = world_get(game->world, 0, 39);
    fast.vy = -SPEED_MAX;
    world_set(game->world, 0, 39, fast);
    ck_assert_int_ne(tile_at(game, DEFAULT_DISPLAY, 0, 0).fore, surface.fore);
    game_free(game);
}
END_TEST

TEST(falling_grains_share_a_colour_and_hot_ones_glow) {
    Game *game = showing(empty_world(20, 20, 1));
    for (int x = 0; x < SHADES; x++)
        world_set(game->world, x, 0, (Cell){.kind = kind_named("sand"), .shade = x, .vy = -20});
    world_set(game->world, 4, 0, (Cell){.kind = kind_named("sand"), .vy = -20, .heat = 700});
    const Tile *tiles = frame_row(screen_frame(game, DEFAULT_DISPLAY), 9);
    ck_assert(tiles[0].fore == tiles[1].fore && tiles[1].fore == tiles[2].fore);
    ck_assert_int_ne(tiles[4].fore, tiles[0].fore);
    game_free(game);
}
END_TEST

TEST(a_small_world_has_a_border_and_zoom_enlarges_it) {
    Game *game = screen_game(PICTURE("#.", "#%"), 8, 4);
    ASSERT_SCREEN(game, bare, "", "   __", "  |#,|");
    game_command(game, "zoom 2");
    ASSERT_SCREEN(game, bare, "  ____", " |##  |", " |##%%|");
    game_free(game);
}
END_TEST

TEST(thin_walls_show_when_zoomed_out) {
    Game *game = screen_game(empty_world(64, 32, 1), 8, 3);
    fill(game->world, "stone", (Rect){13, 0, 1, 32});
    game_command(game, "zoom fit");
    ASSERT_SCREEN(game, bare, " #", " #");
    game_free(game);
}
END_TEST

TEST(a_tool_shows_what_it_would_do) {
    Game *game = screen_game(NULL, 20, 8);
    ck_assert_ptr_nonnull(strstr(screen_text(game, bare), "(+)"));
    game_command(game, "tool line");
    game_command(game, "brush 1");
    screen_type(game, "t lllll");
    game->notice.kind = NOTICE_NONE;
    ck_assert_ptr_nonnull(strstr(screen_text(game, DEFAULT_DISPLAY), "#####+"));
    ck_assert_int_eq(cells_of(game->world, "stone"), 0);
    game_free(game);
}
END_TEST

TEST(nothing_at_rest_shimmers) {
    Game *game = screen_game(NULL, 80, 24);
    game_command(game, "generate islands");
    game_command(game, "pause off");
    game_advance(game, 1000);
    View *view = view_new();
    const Frame *before = view_draw(view, game, &(Overlay){0}, DEFAULT_DISPLAY, 80, 24);
    game_advance(game, 77);
    assert_same(before, screen_frame(game, DEFAULT_DISPLAY));
    view_free(view);
    game_free(game);
}
END_TEST

TEST_EACH(a_watching_view_matches_a_new_one, 12) {
    static const char keys[] = "HJKLHJKL      swtegvzZuUr<>b";
    static const int colors[] = {256, 256, 256, 256, 16, 8, 0};
    uint64_t dice = _i;
    Game *game = screen_game(random_world(ROWS("sand", "water", "stone", "lava", "wood"), _i),
                             1 + random_below(&dice, 90), 1 + random_below(&dice, 30));
    View *view = view_new();
    game_command(game, "pause off");
    Display display = DEFAULT_DISPLAY;
    for (int frame = 0; frame < 100; frame++) {
        if (frame % 2) screen_type(game, (char[]){keys[random_below(&dice, sizeof keys - 1)], 0});
        if (frame % 25 == 24) display.colors = colors[random_below(&dice, COUNT_OF(colors))];
        game_advance(game, 1 + random_below(&dice, 3));
        assert_same(view_draw(view, game, &(Overlay){0}, display, game->cols, game->rows),
                    screen_frame(game, display));
    }
    view_free(view);
    game_free(game);
}
END_TEST

TEST(machines_show_their_direction_and_power) {
    Game *game = showing(empty_world(9, 20, 1));
    for (int x = 0; x < FACINGS; x++)
        world_set(game->world, x, 0, (Cell){.kind = kind_named("fan"), .aux = x});
    world_set(game->world, 5, 0, (Cell){.kind = kind_named("lamp")});
    world_set(game->world, 6, 0, (Cell){.kind = kind_named("lamp"), .aux = AUX_ON});
    world_set(game->world, 8, 0, (Cell){.kind = kind_named("beam"), .aux = 1});
    ck_assert_ptr_nonnull(strstr(screen_text(game, bare), ">^<v @@ |"));
    ck_assert_int_ne(tile_at(game, bare, 5, 9).style, tile_at(game, bare, 6, 9).style);
    ck_assert_int_ne(tile_at(game, DEFAULT_DISPLAY, 5, 9).fore,
                     tile_at(game, DEFAULT_DISPLAY, 6, 9).fore);
    game_free(game);
}
END_TEST

TEST(a_wire_shows_through_ground_and_a_film_fills_nothing) {
    Game *game = showing(PICTURE("%1~", //
                                 "M##"));
    ck_assert_int_eq(tile_at(game, DEFAULT_DISPLAY, 0, 0).glyph, 'M');
    ck_assert_int_eq(tile_at(game, DEFAULT_DISPLAY, 2, 0).glyph, '=');
    ck_assert_int_ne(tile_at(game, DEFAULT_DISPLAY, 2, 0).back, NO_COLOR);
    game->hand.cursor.x = 9;
    ck_assert_int_eq(tile_at(game, DEFAULT_DISPLAY, 1, 0).back, NO_COLOR);
    game_free(game);
}
END_TEST

TEST_EACH(deeper_is_never_brighter, 4) {
    static const char *const liquids[] = {"water", "brine", "oil", "mercury"};
    Game *game = showing(empty_world(30, 80, 1));
    fill(game->world, liquids[_i], (Rect){0, 0, 30, 80});
    game_command(game, "glyphs blocks");
    game->notice.kind = NOTICE_NONE;
    const Frame *frame = screen_frame(game, DEFAULT_DISPLAY);
    for (int row = 1; row < 40; row++)
        ck_assert_int_le(rgb_luma(color_rgb(frame_row(frame, row)->fore)),
                         rgb_luma(color_rgb(frame_row(frame, row - 1)->fore)));
    game_free(game);
}
END_TEST
