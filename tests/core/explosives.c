#include "support/picture.h"

#include <stdlib.h>

static void light(World *world, int x, int y) {
    Cell cell = world_get(world, x, y);
    cell.heat = 2000;
    world_set(world, x, y, cell);
}

static int ticks_until_any(World *world, const char *material, int limit) {
    int ticks = 0;
    for (; ticks < limit && !cells_of(world, material); ticks++) world_step(world, 1);
    ck_assert_msg(ticks < limit, "no %s in %d ticks", material, limit);
    return ticks;
}

// How many cells of a solid a square charge breaks from inside.
static int64_t broken_by(const char *charge, int side, const char *solid) {
    World *world = empty_world(81, 81, 1);
    fill(world, solid, (Rect){0, 0, 81, 81});
    fill(world, charge, (Rect){40 - side / 2, 40 - side / 2, side, side});
    const int64_t before = cells_of(world, solid);
    light(world, 40, 40);
    world_step(world, 2);
    ck_assert_int_eq(cells_of(world, charge), 0);
    const int64_t broken = before - cells_of(world, solid);
    world_free(world);
    return broken;
}

TEST(a_blast_breaks_solids_by_their_strength) {
    ck_assert_int_gt(broken_by("c4", 5, "glass"), broken_by("c4", 5, "stone"));
    ck_assert_int_gt(broken_by("c4", 5, "stone"), broken_by("c4", 5, "metal"));
    ck_assert_int_gt(broken_by("c4", 5, "metal"), 0);
    ck_assert_int_eq(broken_by("c4", 13, "wall"), 0);
}

TEST(more_and_stronger_charges_break_more) {
    ck_assert_int_gt(broken_by("c4", 9, "dirt"), broken_by("c4", 5, "dirt"));
    ck_assert_int_gt(broken_by("c4", 5, "dirt"), broken_by("nitro", 5, "dirt"));
    ck_assert_int_gt(broken_by("nitro", 5, "dirt"), broken_by("gunpowder", 5, "dirt"));
    ck_assert_int_gt(broken_by("gunpowder", 5, "dirt"), 0);
}

TEST(a_crater_is_round_and_full_of_rubble) {
    World *world = empty_world(61, 61, 1);
    fill(world, "stone", (Rect){0, 0, 61, 61});
    fill(world, "c4", (Rect){27, 27, 7, 7});
    light(world, 27, 27);
    world_step(world, 1);
    const int64_t gravel = cells_of(world, "gravel");
    ck_assert_int_gt(gravel, 100);
    ck_assert_int_eq(gravel + cells_of(world, "stone"), 61 * 61 - 49);
    const Kind stone = kind_named("stone");
    for (int y = 0; y < 61; y++)
        for (int x = 0; x < 61; x++) {
            const bool whole = world_get(world, x, y).kind == stone;
            if (whole != (world_get(world, 60 - x, y).kind == stone) ||
                whole != (world_get(world, y, x).kind == stone))
                ck_abort_msg("%d,%d", x, y);
        }
    world_free(world);
}

TEST(thrown_sand_flies_in_arcs_to_both_sides_and_none_is_lost) {
    int left = 0, right = 0;
    for (int seed = 0; seed < 6; seed++) {
        World *world = empty_world(201, 120, seed);
        fill(world, "sand", (Rect){80, 0, 41, 8});
        fill(world, "c4", (Rect){99, 1, 3, 3});
        const int64_t sand = cells_of(world, "sand");
        light(world, 100, 2);
        world_step(world, 25);
        ck_assert_int_gt(cells_in(world, "sand", (Rect){0, 18, 201, 100}), 10);
        settle(world, 3000);
        ck_assert_int_eq(cells_of(world, "sand"), sand);
        ck_assert_int_gt(cells_in(world, "sand", (Rect){0, 0, 60, 9}), 0);
        ck_assert_int_gt(cells_in(world, "sand", (Rect){141, 0, 60, 9}), 0);
        left += cells_in(world, "sand", (Rect){0, 0, 100, 120});
        right += cells_in(world, "sand", (Rect){101, 0, 100, 120});
        world_free(world);
    }
    ck_assert_int_lt(abs(left - right), (left + right) / 20);
}

TEST_EACH(a_wall_one_cell_thick_shields_completely, 3) {
    World *world = empty_world(90, 30, 1);
    const int slope = _i - 1, foot = 45 - 15 * slope;
    for (int y = 0; y < 30; y++) {
        const int x = foot + slope * y;
        fill(world, "c4", (Rect){x - 14, y, 14, 1});
        fill(world, "wall", (Rect){x, y, 1, 1});
        fill(world, y % 2 ? "glass" : "c4", (Rect){x + 1, y, 3, 1});
    }
    light(world, foot - 3, 0);
    world_step(world, 100);
    ck_assert_int_eq(cells_of(world, "c4"), 45);
    ck_assert_int_eq(cells_of(world, "glass"), 45);
    world_free(world);
}

TEST_EACH(a_blast_raises_no_wind_behind_a_thin_wall, 4) {
    World *world = empty_world(64, 20, 1);
    fill(world, "wall", (Rect){32 + _i, 0, 1, 20});
    fill(world, "c4", (Rect){24, 0, 5, 5});
    fill(world, "snow", (Rect){33 + _i, 0, 1, 1});
    light(world, 24, 0);
    for (int tick = 0; tick < 30; tick++) {
        world_step(world, 1);
        ck_assert_int_eq(world_wind(world, 36, 2).pressure, 0);
    }
    ck_assert_int_eq(cells_in(world, "snow", (Rect){33 + _i, 0, 1, 1}), 1);
    world_free(world);
}

TEST(a_blast_sets_off_charges_that_it_reaches) {
    World *world = empty_world(200, 9, 1);
    for (int x = 0; x <= 60; x += 10) fill(world, "c4", (Rect){x, 3, 3, 3});
    fill(world, "c4", (Rect){190, 3, 3, 3});
    light(world, 0, 4);
    world_step(world, 8);
    ck_assert_int_eq(cells_of(world, "c4"), 9);
    world_free(world);
}

TEST(a_blast_throws_a_block_that_it_cannot_break) {
    World *world = empty_world(80, 40, 1);
    fill(world, "brick", (Rect){20, 0, 3, 3});
    fill(world, "c4", (Rect){10, 0, 3, 2});
    world_step(world, 20);
    light(world, 10, 0);
    world_step(world, 100);
    ck_assert_int_eq(cells_in(world, "brick", (Rect){24, 0, 56, 40}), 9);
    world_free(world);
}

TEST(a_blast_crosses_a_wrapped_edge) {
    World *world = PICTURE("EE..........................................G", //
                           "EE..........................................G");
    world_set_edges(world, EDGES_WRAP);
    light(world, 0, 0);
    world_step(world, 2);
    ck_assert_int_eq(cells_of(world, "glass"), 0);
    world_free(world);
}

TEST_EACH(a_flame_sets_off_each_explosive, 5) {
    const char *const explosive = ROWS("c4", "gunpowder", "nitro", "dust", "gas")[_i];
    World *world = empty_world(40, 40, 1);
    fill(world, explosive, (Rect){0, 0, 40, 4});
    fill(world, "torch", (Rect){20, 4, 1, 1});
    fill(world, "glass", (Rect){0, 4, 12, 1});
    world_step(world, 120);
    ck_assert_int_eq(cells_of(world, explosive), 0);
    ck_assert_int_lt(cells_of(world, "glass"), 12);
    world_free(world);
}

TEST_EACH(nitro_goes_off_only_after_a_long_fall, 2) {
    World *world = empty_world(9, 80, 1);
    fill(world, "nitro", (Rect){3, _i ? 70 : 15, 3, 3});
    world_step(world, 200);
    ck_assert_int_eq(amount_of(world, "nitro"), _i ? 0 : 9 * AMOUNT_FULL);
    world_free(world);
}

// Along, upward and diagonally, in air, under water and under ground.
TEST_EACH(a_fuse_burns_ten_cells_a_second_into_c4, 9) {
    World *world = empty_world(40, 40, _i);
    fill(world, ROWS("air", "water", "dirt")[_i / 3], (Rect){0, 0, 40, 40});
    const int dx = _i % 3 != 1, dy = _i % 3 != 0;
    fill(world, "air", (Rect){1 + 30 * dx, 2 + 30 * dy, 1, 1});
    for (int i = 0; i <= 30; i++)
        fill(world, i == 0 ? "wick" : i < 30 ? "fuse" : "c4", (Rect){2 + dx * i, 2 + dy * i, 1, 1});
    Cell wick = world_get(world, 2, 2);
    wick.holds = kind_named("fuse");
    world_set(world, 2, 2, wick);
    world_step(world, 60);
    ck_assert_int_eq(cells_of(world, "fuse"), 19);
    world_step(world, 119);
    ck_assert_int_eq(cells_of(world, "c4"), 1);
    world_step(world, 1);
    ck_assert_int_eq(cells_of(world, "c4"), 0);
    world_free(world);
}

TEST_EACH(a_firework_soars_and_bursts_below_the_sky, 4) {
    const int height = 46 + 40 * _i;
    World *world = empty_world(80, height, _i);
    fill(world, "firework", (Rect){40, 0, 1, 1});
    light(world, 40, 0);
    ticks_until_any(world, "shell", 5);
    for (int i = 0; i < 100 && cells_of(world, "shell"); i++) world_step(world, 1);
    world_step(world, 10);
    ck_assert_int_gt(cells_in(world, "star", (Rect){0, height / 3, 80, height}), 25);
    settle(world, 300);
    ck_assert_int_eq(cells_of(world, "air"), 80 * height);
    world_free(world);
}

TEST_EACH(a_rocket_trails_what_it_touched, 3) {
    const char *const touched = ROWS("sand", "wood", "wall")[_i];
    World *world = empty_world(80, 60, 1);
    fill(world, touched, (Rect){0, 0, 80, 1});
    fill(world, "rocket", (Rect){40, 5, 1, 1});
    settle(world, 600);
    if (_i == 2)
        ck_assert_int_eq(cells_of(world, "rocket"), 1);
    else
        ck_assert_int_gt(cells_of(world, touched), 80 + 20);
    world_free(world);
}

TEST_EACH(explosions_have_one_result, 9) {
    World *world = random_world(ROWS("c4", "gunpowder", "nitro", "dust", "gas", "fuse", "wick",
                                     "firework", "rocket", "wall", "stone", "water", "torch"),
                                _i);
    world_set_edges(world, (Edges)(_i % 3));
    assert_one_result(world, 60);
    world_free(world);
}
