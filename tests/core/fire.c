#include "support/picture.h"

#include <stdlib.h>

static World *lit(const char *fuel, int depth, uint64_t seed) {
    World *world = empty_world(40, 40, seed);
    fill(world, fuel, (Rect){0, 0, 40, depth});
    fill(world, "fire", (Rect){16, depth, 8, 4});
    return world;
}

TEST(a_flame_alone_dies) {
    World *world = lit("wall", 1, 1);
    world_step(world, 60);
    ck_assert_int_eq(cells_of(world, "fire"), 0);
    settle(world, 2000);
    ck_assert_int_eq(cells_of(world, "air"), 40 * 39);
    world_free(world);
}

// Smoke loses one of four lives in 25 ticks, on average, though a row is passed over in most ticks.
TEST(smoke_lasts_100_ticks) {
    enum { WIDTH = 64, HEIGHT = 128, SEEDS = 8 };
    int64_t lived = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        World *world = empty_world(WIDTH, HEIGHT, seed);
        fill(world, "smoke", (Rect){0, 0, WIDTH, HEIGHT});
        for (int64_t cells; (cells = cells_of(world, "smoke")); lived += 4 * cells)
            world_step(world, 4);
        world_free(world);
    }
    const int64_t mean = lived / SEEDS / WIDTH / HEIGHT;
    ck_assert_msg(mean > 92 && mean < 112, "it lasts %d ticks", (int)mean);
}

TEST_EACH(wood_burns_to_smoke_and_ash, 3) {
    World *world = lit("wood", 4, _i);
    world_step(world, 250);
    ck_assert_int_gt(cells_of(world, "smoke"), 5);
    ck_assert_int_gt(cells_of(world, "fire"), 5);
    settle(world, 8000);
    ck_assert_int_lt(cells_of(world, "wood"), 16);
    ck_assert_int_gt(cells_of(world, "ash"), 10);
    world_free(world);
}

static const char *const fuels[] = {"oil", "gas", "coal", "plant", "fungus", "seed", "thermite"};

TEST_EACH(a_brushful_of_fire_burns_up_fuel, COUNT_OF(fuels)) {
    World *world = lit(fuels[_i], 2, 1);
    settle(world, 12000);
    ck_assert_msg(cells_of(world, fuels[_i]) < 8, "%s is left", fuels[_i]);
    world_free(world);
}

static const char *const kindling[] = {"wood", "oil", "fuse", "gunpowder", "rope", "plant", "wax"};

// The flames of one click of the default brush, a character above a strip one cell thick.
TEST_EACH(a_dab_of_fire_lights_what_is_just_under_it, COUNT_OF(kindling)) {
    int caught = 0;
    for (int seed = 0; seed < 10; seed++) {
        World *world = empty_world(9, 30, seed);
        fill(world, kindling[_i], (Rect){0, 0, 9, 1});
        fill(world, "fire", (Rect){3, 1, 3, 2});
        world_step(world, 40);
        // By amount, since oil flows in under what is burning.
        caught += amount_of(world, kindling[_i]) < 9 * AMOUNT_FULL;
        world_free(world);
    }
    ck_assert_int_eq(caught, 10);
}

TEST(a_flame_does_not_lick_through_a_floor) {
    World *world = PICTURE("...", "fff", "GGG", "...", "ooo");
    settle(world, 2000);
    ck_assert_int_eq(cells_of(world, "oil"), 3);
    world_free(world);
}

TEST_EACH(water_on_a_plank_puts_out_its_underside, 3) {
    World *world = PICTURE("X........X", "X........X", "X........X", "X........X", "XwwwwwwwwX",
                           "XwwwwwwwwX", ".ffffffff.", "..........");
    world_step(world, 20 + 10 * _i);
    ck_assert_int_gt(cells_of(world, "ember"), 3);
    fill(world, "water", (Rect){1, 4, 8, 4});
    settle(world, 5000);
    ck_assert_int_eq(cells_of(world, "wood"), 16);
    world_free(world);
}

TEST(fire_needs_air) {
    World *world = PICTURE("XXXXXXX", "XwwfooX", "XwwwooX", "XXXXXXX");
    world_step(world, 5);
    ck_assert_int_eq(cells_of(world, "ember") + cells_of(world, "blaze"), 0);
    world_free(world);
}

TEST(embers_with_no_air_go_out) {
    World *world = lit("wood", 4, 1);
    world_step(world, 100);
    ck_assert_int_gt(cells_of(world, "ember"), 5);
    fill(world, "wall", (Rect){0, 4, 40, 36});
    settle(world, 3000);
    ck_assert_int_gt(cells_of(world, "wood"), 150);
    world_free(world);
}

TEST(fire_does_not_cross_a_diagonal_wall) {
    World *world = PICTURE("..X.", ".wX.", "XXt.");
    world_step(world, 500);
    ck_assert_int_eq(cells_of(world, "wood"), 1);
    world_free(world);
}

TEST(water_puts_fire_out_and_saves_the_wood) {
    World *world = lit("wood", 4, 1);
    world_step(world, 100);
    ck_assert_int_gt(cells_of(world, "ember"), 5);
    fill(world, "water", (Rect){0, 8, 40, 5});
    world_step(world, 100);
    ck_assert_int_eq(cells_of(world, "ember") + cells_of(world, "fire"), 0);
    ck_assert_int_gt(cells_of(world, "wood"), 150);
    world_free(world);
}

TEST(oil_floats_and_burns_on_water) {
    World *world = empty_world(40, 40, 1);
    fill(world, "oil", (Rect){0, 0, 40, 3});
    fill(world, "water", (Rect){0, 3, 40, 6});
    settle(world, 1000);
    fill(world, "fire", (Rect){18, 9, 4, 2});
    settle(world, 10000);
    ck_assert_int_lt(amount_of(world, "oil"), 6 * AMOUNT_FULL);
    ck_assert_int_eq(amount_of(world, "water"), 240 * AMOUNT_FULL);
    world_free(world);
}

// About two seconds for each cell of depth.
TEST_EACH(a_pool_of_oil_burns_down_at_a_steady_rate, 3) {
    enum { SEEDS = 5 }; // the last drop of a thin pool goes by chance
    const int depth = 2 << _i;
    int ticks = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        World *world = empty_world(60, 40, seed);
        fill(world, "oil", (Rect){0, 0, 60, depth});
        fill(world, "fire", (Rect){0, depth, 60, 2});
        for (; amount_of(world, "oil") && ticks < 10000; ticks += 10) world_step(world, 10);
        world_free(world);
    }
    ck_assert_int_gt(ticks / SEEDS, 80 * depth);
    ck_assert_int_lt(ticks / SEEDS, 160 * depth);
}

// It is lit at one end, so the slick lies beside oil that is not alight, and at any height in a
// tile.
TEST_EACH(a_burning_slick_has_one_result_and_stays_level, 6) {
    const int floor = 3 * _i + 1;
    World *world = empty_world(150, 40, _i);
    fill(world, "wall", (Rect){0, 0, 150, floor});
    fill(world, "oil", (Rect){0, floor, 150, 3});
    fill(world, "fire", (Rect){0, floor + 3, 70, 2});
    assert_one_result(world, 120);
    int least = INT32_MAX, most = 0;
    for (int x = 0; x < 60; x++) {
        const Rect column = {x, 0, 1, 40};
        const int depth = amount_in(world, "oil", column) + amount_in(world, "blaze", column);
        least = min_int(least, depth);
        most = max_int(most, depth);
    }
    ck_assert_int_gt(least, 0);
    ck_assert_int_le(most - least, 2 * AMOUNT_FULL);
    world_free(world);
}

TEST(burning_oil_runs_along_a_floor) {
    int far = 0;
    for (int seed = 1; seed <= 9; seed++) {
        World *world = empty_world(120, 30, seed);
        fill(world, "blaze", (Rect){0, 0, 20, 4});
        world_step(world, 50);
        far += cells_in(world, "blaze", (Rect){38, 0, 82, 2}) > 0;
        world_free(world);
    }
    ck_assert_int_ge(far, 6); // its front burns as it goes, by chance
}

static const char *const lighters[] = {"torch", "lava", "heater", "molten"};

TEST_EACH(hot_things_light_wood, COUNT_OF(lighters)) {
    World *world = PICTURE("......", "......", "www...", "wwwXXX");
    fill(world, "wall", (Rect){4, 1, 1, 1});
    fill(world, lighters[_i], (Rect){3, 1, 1, 1});
    for (int tick = 0; tick < 300 && !cells_of(world, "ember"); tick++) world_step(world, 1);
    ck_assert_int_gt(cells_of(world, "ember"), 0);
    world_free(world);
}

TEST_EACH(a_candle_drips_and_burns_slowly_down, 3) {
    World *world = empty_world(30, 40, _i);
    fill(world, "wax", (Rect){12, 0, 5, 20});
    fill(world, "fire", (Rect){13, 20, 3, 2});
    world_step(world, 180);
    ck_assert_int_gt(cells_of(world, "fire"), 0);
    ck_assert_int_gt(cells_in(world, "wax", (Rect){12, 0, 5, 20}), 50);
    settle(world, 20000);
    ck_assert_int_lt(cells_in(world, "wax", (Rect){12, 0, 5, 20}), 25);
    world_free(world);
}

TEST(thermite_melts_through_a_metal_plate) {
    World *world = empty_world(30, 30, 1);
    fill(world, "metal", (Rect){0, 10, 30, 3});
    fill(world, "thermite", (Rect){12, 13, 6, 3});
    fill(world, "torch", (Rect){11, 14, 1, 1});
    world_step(world, 600);
    int holes = 0;
    for (int x = 0; x < 30; x++) holes += world_get(world, x, 10).kind == KIND_AIR;
    ck_assert_int_gt(holes, 0);
    world_free(world);
}

TEST(fire_favours_no_side) {
    int left = 0, right = 0;
    for (int seed = 0; seed < 20; seed++) {
        World *world = empty_world(200, 12, seed);
        fill(world, "plant", (Rect){0, 0, 200, 2});
        fill(world, "fire", (Rect){96, 2, 8, 3});
        world_step(world, 150);
        for (int x = 0; x < 200; x++)
            if (world_get(world, x, 1).kind != kind_named("plant")) ++*(x < 100 ? &left : &right);
        world_free(world);
    }
    ck_assert_int_gt(left, 200);
    ck_assert_int_lt(abs(left - right), (left + right) / 10);
}
