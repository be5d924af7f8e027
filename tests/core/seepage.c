// Liquid among very many small solids, and in a great mass of mud.
#include "core/liquid/liquid.h"
#include "core/pores.h"
#include "support/picture.h"

#include <stdlib.h>

enum { WIDTH = 192, HEIGHT = 160, LAKE = 8 };

// A quarter of the area is wall, at random, and the rest is of a material.
static void add_sponge(World *world, const char *material, Rect area, uint64_t seed) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            fill(world, random_below(&seed, 4) ? material : "wall", (Rect){x, y, 1, 1});
}

// A full lake on the left, a dry one on the right, and a soaked sponge between them.
static World *two_lakes(uint64_t seed) {
    World *world = empty_world(WIDTH + 2 * LAKE, HEIGHT + 40, seed);
    fill(world, "water", (Rect){0, 0, LAKE, HEIGHT + 40});
    add_sponge(world, "water", (Rect){LAKE, 0, WIDTH, HEIGHT}, seed);
    return world;
}

static int depth_at(const World *world, int x) {
    return amount_in(world, "water", (Rect){x, 0, 1, world_height(world)});
}

TEST(lakes_find_one_level_through_a_sponge) {
    World *world = two_lakes(1);
    const int64_t water = amount_of(world, "water");
    settle(world, 6000);
    ck_assert(seeps_at(world, WIDTH / 2, HEIGHT / 2));
    ck_assert_int_eq(amount_of(world, "water"), water);
    ck_assert_int_le(abs(depth_at(world, 0) - depth_at(world, world_width(world) - 1)),
                     AMOUNT_FULL / 4);
    world_free(world);
}

TEST(seepage_gives_one_result) {
    World *world = two_lakes(2);
    assert_one_result(world, 40);
    fill(world, "air", (Rect){LAKE, HEIGHT / 4, WIDTH, HEIGHT * 3 / 4});
    assert_one_result(world, 10);
    ck_assert(!world_seeps(world));
    add_sponge(world, "air", (Rect){LAKE, HEIGHT / 4, WIDTH, HEIGHT * 3 / 4}, 3);
    assert_one_result(world, 20);
    ck_assert(world_seeps(world));
    world_free(world);
}

TEST(water_trickles_out_of_a_raised_sponge) {
    World *world = empty_world(WIDTH, 2 * HEIGHT, 1);
    world_set_pressure(world, false);
    add_sponge(world, "water", (Rect){0, HEIGHT, WIDTH, HEIGHT}, 1);
    const int64_t water = amount_of(world, "water");
    world_step(world, 1);
    ck_assert(seeps_at(world, WIDTH / 2, HEIGHT + HEIGHT / 2));
    world_step(world, 200);
    ck_assert_int_gt(amount_in(world, "water", (Rect){0, 0, WIDTH, HEIGHT}), water / 8);
    ck_assert_int_eq(amount_of(world, "water"), water);
    world_free(world);
}

TEST_EACH(a_lake_on_a_sponge_still_has_waves, 2) {
    const int width = (1 + _i) * WIDTH;
    World *world = empty_world(width, HEIGHT + 60, 1);
    add_sponge(world, "water", (Rect){0, 0, width, HEIGHT}, 1);
    fill(world, "water", (Rect){0, HEIGHT, width, 20});
    fill(world, "water", (Rect){0, HEIGHT + 20, 30, 20});
    int moving = 0;
    for (int tick = 0; tick < 32; tick++) {
        world_step(world, 1);
        moving += liquid_current(world, 30, HEIGHT + 10) > 0;
    }
    ck_assert(seeps_at(world, WIDTH / 2, HEIGHT / 2));
    ck_assert_int_eq(world->pores->vast, _i);
    ck_assert_int_ge(moving, 30);
    world_free(world);
}

static void add_to_top(World *world, int x, Kind kind, int amount) {
    int y = world_height(world) - 1;
    while (world_get(world, x, y).kind != kind) y--;
    Cell cell = world_get(world, x, y);
    cell.amount = (uint16_t)(cell.amount + amount);
    world_set(world, x, y, cell);
}

// Its layers level more finely by themselves than in a turn of the sponge that it touches.
TEST(a_lake_beside_a_sponge_sleeps_only_when_it_is_level) {
    World *world = empty_world(WIDTH + 12, 80, 1);
    add_sponge(world, "water", (Rect){0, 0, WIDTH, 64}, 1);
    fill(world, "air", (Rect){0, 60, 20, 4});
    fill(world, "wall", (Rect){WIDTH, 8, 1, 72});
    fill(world, "water", (Rect){WIDTH, 0, 12, 8});
    fill(world, "oil", (Rect){WIDTH + 1, 8, 11, 56});
    fill(world, "water", (Rect){WIDTH + 1, 8, 11, 50});
    const Kind water = world_get(world, WIDTH, 0).kind;
    for (int phase = 0; phase < 8; phase++) {
        settle(world, 3000);
        assert_one_result(world, 10);
        world_step(world, 8 + phase - world_tick(world) % 8);
        add_to_top(world, WIDTH + 3, water, phase % 2 ? 12 : -12);
        add_to_top(world, WIDTH + 8, water, phase % 2 ? -12 : 12);
    }
    ck_assert(seeps_at(world, WIDTH / 2, 32));
    world_free(world);
}

enum { VAST_WIDTH = 448, VAST_HEIGHT = 112, WELL = 4, ROUND_OF_TURNS = 21 * 8 };

// A soaked sponge under a roof, with a well through that at each of two places. The first is full.
static World *two_wells(int full, int empty) {
    World *world = empty_world(VAST_WIDTH, VAST_HEIGHT + 16, 1);
    add_sponge(world, "water", (Rect){0, 0, VAST_WIDTH, VAST_HEIGHT}, 1);
    fill(world, "wall", (Rect){0, VAST_HEIGHT - 8, VAST_WIDTH, 24});
    fill(world, "water", (Rect){full, VAST_HEIGHT - 16, WELL, 28});
    fill(world, "air", (Rect){full, VAST_HEIGHT + 12, WELL, 4});
    fill(world, "water", (Rect){empty, VAST_HEIGHT - 16, WELL, 8});
    fill(world, "air", (Rect){empty, VAST_HEIGHT - 8, WELL, 24});
    return world;
}

static int rise_in_well(const World *world, int x) {
    return amount_in(world, "water", (Rect){x, VAST_HEIGHT - 8, 1, 24});
}

// A turn has columns for little of what lies between them.
TEST_EACH(two_wells_find_one_level_through_a_vast_sponge, 3) {
    const int full = 10, empty = (const int[]){150, 220, 430}[_i];
    World *world = two_wells(full, empty);
    const int64_t water = amount_of(world, "water");
    settle(world, 6000);
    ck_assert(world->pores->vast);
    ck_assert_int_eq(amount_of(world, "water"), water);
    ck_assert_int_le(abs(rise_in_well(world, full) - 10 * AMOUNT_FULL), AMOUNT_FULL / 4);
    ck_assert_int_le(abs(rise_in_well(world, empty) - 10 * AMOUNT_FULL), AMOUNT_FULL / 4);
    world_free(world);
}

TEST_EACH(a_thin_slanting_wall_parts_a_vast_sponge_unless_the_edges_wrap, 2) {
    World *world = two_wells(80, 340);
    if (_i) world_set_edges(world, EDGES_WRAP);
    for (int y = 0; y < VAST_HEIGHT; y++) fill(world, "wall", (Rect){160 + y, y, 1, 1});
    settle(world, 6000);
    ck_assert_int_le(abs(rise_in_well(world, 340) - _i * 10 * AMOUNT_FULL), AMOUNT_FULL / 4);
    world_free(world);
}

TEST(a_vast_sponge_gives_one_result) {
    World *world = two_wells(10, 430);
    add_sponge(world, "oil", (Rect){100, 60, 100, 40}, 2);
    assert_one_result(world, ROUND_OF_TURNS + 10);
    world_free(world);
}

TEST(a_small_sponge_has_the_full_physics) {
    World *world = empty_world(80, 46, 1);
    add_sponge(world, "water", (Rect){0, 0, 80, 46}, 1);
    world_step(world, 1);
    ck_assert(!seeps_at(world, 20, 20));
    world_free(world);
}

static World *speckled(const char *specks, const char *liquid, int one_in) {
    World *world = empty_world(2 * WIDTH, HEIGHT + 20, 1);
    uint64_t seed = 1;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < 2 * WIDTH; x++)
            fill(world, random_below(&seed, one_in) ? liquid : specks, (Rect){x, y, 1, 1});
    return world;
}

TEST(a_sea_full_of_specks_is_a_sponge) {
    World *world = speckled("wall", "water", 16);
    assert_one_result(world, 20);
    ck_assert(seeps_at(world, WIDTH, HEIGHT / 2));
    world_free(world);
}

TEST(a_sea_with_a_rough_bed_is_not) {
    World *world = empty_world(2048, 32, 1);
    fill(world, "water", (Rect){0, 0, 2048, 24});
    uint64_t seed = 1;
    for (int x = 0; x < 2048; x++)
        fill(world, "wall", (Rect){x, 0, 1, 2 + (int)random_below(&seed, 4)});
    world_step(world, 1);
    ck_assert(!world_seeps(world));
    world_free(world);
}

TEST(grains_that_float_make_a_sponge_until_they_have_risen) {
    World *world = speckled("sand", "mercury", 8);
    const int64_t mercury = amount_of(world, "mercury");
    assert_one_result(world, 20);
    ck_assert(seeps_at(world, WIDTH, HEIGHT / 2));
    settle(world, 6000);
    ck_assert(!world_seeps(world));
    ck_assert_int_eq(cells_in(world, "sand", (Rect){0, 0, 2 * WIDTH, HEIGHT * 3 / 4}), 0);
    ck_assert_int_eq(amount_of(world, "mercury"), mercury);
    world_free(world);
}

static World *mud_in_the_air(int width, int height, uint64_t seed) {
    World *world = empty_world(width, height, seed);
    const char *const *materials = ROWS("sand", "water", "air", "air");
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fill(world, materials[random_below(&seed, 4)], (Rect){x, y, 1, 1});
    return world;
}

TEST(a_mass_of_mud_seeps_until_its_grains_have_sunk) {
    World *world = mud_in_the_air(WIDTH, HEIGHT, 1);
    const int64_t water = amount_of(world, "water");
    world_step(world, 40);
    ck_assert(seeps_at(world, WIDTH / 2, HEIGHT / 4));
    settle(world, 1800);
    ck_assert(!world_seeps(world));
    ck_assert_int_eq(amount_of(world, "water"), water);
    int surface = HEIGHT - 1;
    while (!world_get(world, 0, surface).kind) surface--;
    for (int x = 1; x < WIDTH; x++) {
        const int above = amount_in(world, "water", (Rect){x, surface - 1, 1, HEIGHT - surface});
        ck_assert_int_le(abs(above - AMOUNT_FULL - world_get(world, 0, surface).amount),
                         AMOUNT_FULL / 4);
    }
    world_free(world);
}

TEST(mud_gives_one_result) {
    World *world = mud_in_the_air(WIDTH, HEIGHT, 2);
    world_set_edges(world, EDGES_WRAP);
    assert_one_result(world, 120);
    world_free(world);
}

TEST(a_wall_of_mud_collapses_in_a_surge) {
    World *world = empty_world(320, HEIGHT, 1);
    uint64_t seed = 1;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < 140; x++)
            fill(world, random_below(&seed, 4) ? "water" : "sand", (Rect){x, y, 1, 1});
    world_step(world, 40);
    ck_assert_int_gt(cells_in(world, "water", (Rect){170, 0, 1, HEIGHT}), 10);
    world_free(world);
}

TEST(a_little_mud_has_the_full_physics) {
    World *world = mud_in_the_air(80, 46, 1);
    for (int tick = 0; tick < 60; tick++) {
        world_step(world, 1);
        ck_assert(!world_seeps(world));
    }
    world_free(world);
}

TEST(a_pump_works_beside_thousands_that_are_flooded) {
    World *world = empty_world(WIDTH + 20, 64, 1);
    fill(world, "wall", (Rect){0, 0, WIDTH + 1, 64});
    fill(world, "water", (Rect){0, 0, WIDTH, 63});
    for (int y = 1; y < 62; y += 2)
        for (int x = 1; x < WIDTH - 1; x += 2) fill(world, "pump", (Rect){x, y, 1, 1});
    fill(world, "wall", (Rect){WIDTH + 1, 9, 2, 1});
    fill(world, "wall", (Rect){WIDTH + 2, 10, 1, 54});
    fill(world, "sand", (Rect){WIDTH + 1, 10, 1, 20});
    fill(world, "pump", (Rect){WIDTH + 2, 10, 1, 1});
    world_step(world, 120);
    ck_assert_int_eq(cells_in(world, "sand", (Rect){WIDTH + 3, 0, 17, 64}), 20);
    settle(world, 500);
    world_free(world);
}
