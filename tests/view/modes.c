#include "support/screen.h"
#include "view/color.h"
#include "view/mosaic.h"
#include "view/surface.h"

#include <stdio.h>
#include <string.h>

static const Display best = {
    .colors = TRUE_COLORS, .unicode = true, .fine = FINE_OCTANTS, .pixels = PIXELS_SHOWN};
static const int color_counts[] = {TRUE_COLORS, 256, 16, 8, 0};
enum { MODES = GLYPHS_PIXELS + 1 };

static Player *in_mode(World *world, int cols, int rows, int glyphs) {
    Player *player = screen_game(world, cols, rows);
    char line[20];
    snprintf(line, sizeof line, "glyphs %s", glyphs_names[glyphs]);
    command(player, line);
    command(player, "minimap off");
    return player;
}

static const Frame *draw_idle(View *view, const Player *player, Display display) {
    return view_draw(view, player, &(Overlay){.idle = true}, display, player->cols, player->rows);
}

static bool frames_equal(const Frame *a, const Frame *b) {
    const FrameImage image = a->image;
    return memcmp(a->tiles, b->tiles, sizeof(Tile) * a->cols * a->rows) == 0 &&
           image.width == b->image.width &&
           (!image.width ||
            memcmp(image.dots, b->image.dots, sizeof(Rgb) * image.width * image.height) == 0);
}

TEST(octants_and_sextants_are_where_unicode_has_them) {
    ck_assert_int_eq(mosaic_octant(0x04), 0x1cd00); // BLOCK OCTANT-3
    ck_assert_int_eq(mosaic_octant(0xfe), 0x1cde5); // BLOCK OCTANT-2345678
    ck_assert_int_eq(mosaic_octant(0xf0), U'▄');
    ck_assert_int_eq(mosaic_sextant(0x01), 0x1fb00); // BLOCK SEXTANT-1
    ck_assert_int_eq(mosaic_sextant(0x3e), 0x1fb3b); // BLOCK SEXTANT-23456
    ck_assert_int_eq(mosaic_sextant(0x15), U'▌');
}
END_TEST

TEST_EACH(fine_shows_every_pattern_of_eight_cells, COUNT_OF(color_counts)) {
    World *world = empty_world(32, 64, 1);
    for (int mask = 0; mask < 256; mask++)
        for (int bit = 0; bit < 8; bit++)
            if (mask >> bit & 1)
                fill(world, "wood",
                     (Rect){mask % 16 * 2 + bit % 2, 63 - mask / 16 * 4 - bit / 2, 1, 1});
    Player *player = in_mode(world, 16, 17, GLYPHS_FINE);
    Display display = best;
    display.colors = color_counts[_i];
    View *view = view_new();
    const Frame *frame = draw_idle(view, player, display);
    for (unsigned mask = 0; mask < 255; mask++)
        ck_assert_int_eq(frame->tiles[mask].glyph, mosaic_octant(mask));
    view_free(view);
    solo_free(player);
}
END_TEST

TEST_EACH(sextants_lose_no_thin_floor, 4) {
    Player *player = in_mode(empty_world(2, 4, 1), 1, 2, GLYPHS_FINE);
    fill(writable_world(player), "wood", (Rect){0, _i, 2, 1});
    Display display = best;
    display.fine = FINE_SEXTANTS;
    View *view = view_new();
    ck_assert_int_eq(draw_idle(view, player, display)->tiles->glyph,
                     mosaic_sextant((unsigned[]){0x30, 0x0c, 0x0c, 0x03}[_i]));
    view_free(view);
    solo_free(player);
}
END_TEST

TEST(pixels_show_the_surface_under_text) {
    World *world = empty_world(160, 96, 1);
    world_generate(world, "volcano");
    Player *player = in_mode(world, 40, 13, GLYPHS_PIXELS);
    View *view = view_new();
    Surface surface = {0};
    const Frame *frame = draw_idle(view, player, best);
    ck_assert(surface_update_all(&surface, world, (SurfaceStyle){.lit = true}));
    ck_assert(frame->image.width == 160 && frame->image.height == 96 && frame->fine_pointer);
    for (int i = 0; i < 160 * 96; i++)
        if (frame->image.dots[i] != surface_at(&surface, i % 160, 95 - i / 160)->color)
            ck_abort_msg("dot %d differs", i);
    for (int row = 0; row < 13; row++)
        ck_assert_int_eq(frame_row(frame, row)->style & STYLE_IMAGE, row < 12 ? STYLE_IMAGE : 0);
    const Tile before = frame->tiles[0], beside = frame->tiles[2];
    fill(world, "wood", (Rect){1, 93, 1, 1});
    frame = draw_idle(view, player, best);
    ck_assert(!tile_equals(frame->tiles[0], before) && tile_equals(frame->tiles[2], beside));
    surface_free(&surface);
    view_free(view);
    solo_free(player);
}
END_TEST

TEST_EACH(a_thin_wall_shows_however_far_out, 12) {
    uint64_t dice = _i;
    const bool upright = _i / MODES % 2;
    Player *player = in_mode(empty_world(2048, 1024, 1), 16 + 9 * (_i / MODES), 9, _i % MODES);
    command(player, "zoom fit");
    command(player, "light off");
    ck_assert_int_lt(player->camera.zoom, -2);
    const Rect wall = upright ? (Rect){random_below(&dice, 2048), 0, 1, 1024}
                              : (Rect){0, random_below(&dice, 1024), 2048, 1};
    View *empty = view_new(), *walled = view_new();
    const Frame *before = draw_idle(empty, player, best);
    fill(writable_world(player), "wall", wall);
    const Frame *after = draw_idle(walled, player, best);
    int changed = 0;
    for (int i = 0; i < after->cols * after->rows; i++)
        changed += !tile_equals(before->tiles[i], after->tiles[i]);
    const Point step = camera_step(&player->camera);
    ck_assert_int_ge(changed, upright ? 1024 / step.y : 2048 / step.x);
    view_free(empty);
    view_free(walled);
    solo_free(player);
}
END_TEST

TEST_EACH(the_brush_and_the_cursor_do_not_hide_that_a_lamp_blinks, 3 * COUNT_OF(color_counts)) {
    const int glyphs = _i / COUNT_OF(color_counts);
    Player *player = in_mode(empty_world(40, 40, 1), 40, 21, glyphs);
    Display display = best;
    display.colors = color_counts[_i % COUNT_OF(color_counts)];
    command(player, "brush 5");
    command(player, "goto 20 20");
    View *views[2] = {view_new(), view_new()};
    const Frame *frames[2];
    for (int on = 0; on < 2; on++) {
        for (int i = 0; i < 12 * 12; i++)
            world_set(writable_world(player), 14 + i % 12, 14 + i / 12,
                      (Cell){.kind = kind_named("lamp"), .aux = on ? AUX_ON : 0});
        frames[on] = view_draw(views[on], player, &(Overlay){0}, display, 40, 21);
    }
    for (int col = frames[0]->cursor_col - 1; col <= frames[0]->cursor_col + 1; col++) {
        const Tile off = frame_row(frames[0], frames[0]->cursor_row)[col];
        const Tile on = frame_row(frames[1], frames[0]->cursor_row)[col];
        ck_assert(!tile_equals(off, on));
        if (display.colors >= 256)
            ck_assert_int_gt(rgb_luma(color_rgb(on.back)), rgb_luma(color_rgb(off.back)) + 50);
    }
    view_free(views[0]);
    view_free(views[1]);
    solo_free(player);
}
END_TEST

TEST(an_ascii_outline_follows_a_slope_and_keeps_a_corner) {
    Player *player = screen_game(PICTURE("............", //
                                         "............", //
                                         "............", //
                                         "...::...###.", //
                                         "..::::..###.", //
                                         ".::::::.###."),
                                 12, 4);
    ASSERT_SCREEN(player, best, "", "   ..   ===", " ./::\\. ###");
    solo_free(player);
}
END_TEST

TEST_EACH(a_world_is_scaled_to_a_screen_of_another_size_and_centred, MODES) {
    World *world = empty_world(80, 46, 1);
    fill(world, "wood", (Rect){0, 0, 80, 46});
    Player *player = screen_game(world, 80, 24);
    command(player, "light off");
    View *view = view_new();
    const Overlay overlay = {.idle = true, .restyled = true, .glyphs = _i};
    static const Box cases[][2] = {{{0, 0, 160, 47}, {0, 0, 160, 46}},
                                   {{0, 0, 200, 47}, {20, 0, 160, 46}},
                                   {{0, 0, 120, 71}, {0, 18, 120, 35}},
                                   {{0, 0, 40, 24}, {0, 6, 40, 12}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Frame *frame =
            view_draw(view, player, &overlay, best, cases[i][0].cols, cases[i][0].rows);
        const Box box = cases[i][1];
        for (int at = 0; at < frame->cols * (frame->rows - 1); at++) {
            const int col = at % frame->cols, row = at / frame->cols;
            const bool wood =
                frame->tiles[at].back != NO_COLOR && color_rgb(frame->tiles[at].back) != BLACK;
            // A scale that is not whole may move an edge by a character.
            if (wood ? !box_contains((Box){box.col, box.row - 1, box.cols, box.rows + 2}, col, row)
                     : box_contains((Box){box.col, box.row + 1, box.cols, box.rows - 2}, col, row))
                ck_abort_msg("wrong at %d, %d of %dx%d", col, row, frame->cols, frame->rows);
        }
    }
    view_free(view);
    solo_free(player);
}
END_TEST

TEST_EACH(a_view_that_follows_changes_matches_a_new_one, 16) {
    static const char keys[] = "HJKLHJKL      swtevzZuUr<>b";
    static const char *const lines[] = {"zoom fit",   "light",         "pan left",    "pan down",
                                        "pan up",     "material fire", "tool select", "tool fill",
                                        "tool brush", "view normal",   "light on"};
    uint64_t dice = _i;
    World *world = _i / MODES % 2
                       ? empty_world(260, 200, _i)
                       : random_world(ROWS("sand", "water", "stone", "lava", "wood", "smoke"), _i);
    if (_i / MODES % 2) world_generate(world, "volcano");
    Player *player =
        in_mode(world, 1 + random_below(&dice, 50), 1 + random_below(&dice, 20), _i % MODES);
    command(player, "minimap on");
    command(player, "pause off");
    Display display = best;
    Point size = {player->cols, player->rows};
    View *view = view_new();
    for (int frame = 0; frame < 80; frame++) {
        if (frame % 2) type(player, (char[]){keys[random_below(&dice, sizeof keys - 1)], 0});
        if (frame % 6 == 5) input_command(player, lines[random_below(&dice, COUNT_OF(lines))]);
        if (frame % 20 == 19)
            display.colors = color_counts[random_below(&dice, 3)], display.light = frame % 3;
        if (frame == 65) size = (Point){1 + random_below(&dice, 70), 1 + random_below(&dice, 24)};
        advance(player, 1 + random_below(&dice, 3));
        View *fresh = view_new();
        ck_assert_msg(
            frames_equal(view_draw(view, player, &(Overlay){0}, display, size.x, size.y),
                         view_draw(fresh, player, &(Overlay){0}, display, size.x, size.y)),
            "frame %d differs", frame);
        view_free(fresh);
    }
    view_free(view);
    solo_free(player);
}
END_TEST
