#include "support/screen.h"
#include "view/color.h"

#include <string.h>

static const Display bare = {0};

static Player *showing(World *world) {
    return screen_game(world, world_width(world), world_height(world) / 2 + 1);
}

static Tile tile_at(const Player *player, Display display, int col, int row) {
    return frame_row(screen_frame(player, display), row)[col];
}

static void assert_same(const Frame *a, const Frame *b) {
    ck_assert(a->cols == b->cols && a->rows == b->rows);
    ck_assert(memcmp(a->tiles, b->tiles, sizeof(Tile) * a->cols * a->rows) == 0);
}

TEST(a_pair_of_cells_picks_a_glyph) {
    Player *player = showing(PICTURE(":.:..4~#%", //
                                     ".::3~~~#%"));
    ASSERT_SCREEN(player, DEFAULT_DISPLAY, "'.:_-=~#%");
    ASSERT_SCREEN(player, bare, "'.:_-=~#%");
    solo_free(player);
}
END_TEST

TEST(blocks_show_halves_and_the_level_of_a_liquid) {
    Player *player = showing(PICTURE(":..........4", //
                                     ".:246.~....~"));
    input_command(player, "glyphs blocks");
    ASSERT_SCREEN(player, DEFAULT_DISPLAY, "▀▄▁▂▃ ▄    ▆");
    ASSERT_SCREEN(player, (Display){.colors = 256}, "'.__- -    =");
    solo_free(player);
}
END_TEST

TEST(common_materials_differ_without_colour) {
    static const char *const names[] = {"sand", "water", "dirt",  "stone", "wall",  "wood",
                                        "oil",  "fire",  "lava",  "acid",  "plant", "ice",
                                        "snow", "metal", "smoke", "steam"};
    Player *player = showing(empty_world(COUNT_OF(names), 20, 1));
    for (int x = 0; x < COUNT_OF(names); x++)
        fill(writable_world(player), names[x], (Rect){x, 0, 1, 2});
    const Tile *tiles = frame_row(screen_frame(player, bare), 9);
    for (int a = 0; a < COUNT_OF(names); a++)
        for (int b = 0; b < a; b++)
            ck_assert_msg(tiles[a].glyph != tiles[b].glyph, "%s displays like %s", names[a],
                          names[b]);
    solo_free(player);
}
END_TEST

TEST(water_changes_colour_with_depth_and_speed) {
    Player *player = showing(empty_world(20, 40, 1));
    fill(writable_world(player), "water", (Rect){0, 0, 20, 40});
    const Tile surface = tile_at(player, DEFAULT_DISPLAY, 0, 0),
               deep = tile_at(player, DEFAULT_DISPLAY, 0, 19);
    ck_assert_int_ne(surface.fore, deep.fore);
    Cell fast = world_get(player_world(player), 0, 39);
    fast.vy = -SPEED_MAX;
    world_set(writable_world(player), 0, 39, fast);
    ck_assert_int_ne(tile_at(player, DEFAULT_DISPLAY, 0, 0).fore, surface.fore);
    solo_free(player);
}
END_TEST

TEST(falling_grains_share_a_colour_and_hot_ones_glow) {
    Player *player = showing(empty_world(20, 20, 1));
    for (int x = 0; x < SHADES; x++)
        world_set(writable_world(player), x, 0,
                  (Cell){.kind = kind_named("sand"), .shade = x, .vy = -20});
    world_set(writable_world(player), 4, 0,
              (Cell){.kind = kind_named("sand"), .vy = -20, .heat = 700});
    const Tile *tiles = frame_row(screen_frame(player, DEFAULT_DISPLAY), 9);
    ck_assert(tiles[0].fore == tiles[1].fore && tiles[1].fore == tiles[2].fore);
    ck_assert_int_ne(tiles[4].fore, tiles[0].fore);
    solo_free(player);
}
END_TEST

TEST(a_small_world_has_a_border_and_zoom_enlarges_it) {
    Player *player = screen_game(PICTURE("#.", "#%"), 8, 4);
    ASSERT_SCREEN(player, bare, "", "   __", "  |#,|");
    input_command(player, "zoom 2");
    ASSERT_SCREEN(player, bare, "  ____", " |##  |", " |##%%|");
    solo_free(player);
}
END_TEST

TEST(thin_walls_show_when_zoomed_out) {
    Player *player = screen_game(empty_world(64, 32, 1), 8, 3);
    fill(writable_world(player), "stone", (Rect){13, 0, 1, 32});
    input_command(player, "zoom fit");
    ASSERT_SCREEN(player, bare, " #", " #");
    solo_free(player);
}
END_TEST

TEST(a_tool_shows_what_it_would_do) {
    Player *player = screen_game(NULL, 20, 8);
    ck_assert_ptr_nonnull(strstr(screen_text(player, bare), "(+)"));
    input_command(player, "tool line");
    input_command(player, "brush 1");
    type(player, "t lllll");
    player->notice.kind = NOTICE_NONE;
    ck_assert_ptr_nonnull(strstr(screen_text(player, DEFAULT_DISPLAY), "#####+"));
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 0);
    solo_free(player);
}
END_TEST

TEST(nothing_at_rest_shimmers) {
    Player *player = screen_game(NULL, 80, 24);
    input_command(player, "generate islands");
    input_command(player, "pause off");
    advance(player, 1000);
    View *view = view_new();
    const Frame *before = view_draw(view, player, &(Overlay){0}, DEFAULT_DISPLAY, 80, 24);
    advance(player, 77);
    assert_same(before, screen_frame(player, DEFAULT_DISPLAY));
    view_free(view);
    solo_free(player);
}
END_TEST

TEST(machines_show_their_direction_and_power) {
    Player *player = showing(empty_world(9, 20, 1));
    for (int x = 0; x < FACINGS; x++)
        world_set(writable_world(player), x, 0, (Cell){.kind = kind_named("fan"), .aux = x});
    world_set(writable_world(player), 5, 0, (Cell){.kind = kind_named("lamp")});
    world_set(writable_world(player), 6, 0, (Cell){.kind = kind_named("lamp"), .aux = AUX_ON});
    world_set(writable_world(player), 8, 0, (Cell){.kind = kind_named("beam"), .aux = 1});
    ck_assert_ptr_nonnull(strstr(screen_text(player, bare), ">^<v @@ |"));
    ck_assert_int_ne(tile_at(player, bare, 5, 9).style, tile_at(player, bare, 6, 9).style);
    ck_assert_int_ne(tile_at(player, DEFAULT_DISPLAY, 5, 9).fore,
                     tile_at(player, DEFAULT_DISPLAY, 6, 9).fore);
    solo_free(player);
}
END_TEST

TEST(a_wire_shows_through_ground_and_a_film_fills_nothing) {
    Player *player = showing(PICTURE("%1~", //
                                     "M##"));
    ck_assert_int_eq(tile_at(player, DEFAULT_DISPLAY, 0, 0).glyph, 'M');
    ck_assert_int_eq(tile_at(player, DEFAULT_DISPLAY, 2, 0).glyph, '=');
    ck_assert_int_ne(tile_at(player, DEFAULT_DISPLAY, 2, 0).back, NO_COLOR);
    player->cursor.cell.x = 9;
    player->view.unlit = true;
    ck_assert_int_eq(tile_at(player, DEFAULT_DISPLAY, 1, 0).back, NO_COLOR);
    solo_free(player);
}
END_TEST

TEST_EACH(deeper_is_never_brighter, 4) {
    static const char *const liquids[] = {"water", "brine", "oil", "mercury"};
    Player *player = showing(empty_world(30, 80, 1));
    fill(writable_world(player), liquids[_i], (Rect){0, 0, 30, 80});
    input_command(player, "glyphs blocks");
    player->notice.kind = NOTICE_NONE;
    const Frame *frame = screen_frame(player, DEFAULT_DISPLAY);
    for (int row = 1; row < 40; row++)
        ck_assert_int_le(rgb_luma(color_rgb(frame_row(frame, row)->fore)),
                         rgb_luma(color_rgb(frame_row(frame, row - 1)->fore)));
    solo_free(player);
}
END_TEST
