#include "support/picture.h"

static void warm(World *world, int x, int y, int heat) {
    Cell cell = world_get(world, x, y);
    cell.heat = (int16_t)heat;
    world_set(world, x, y, cell);
}

TEST(metal_conducts_better_than_wood_and_wall_not_at_all) {
    World *world = PICTURE("MMMMMMMM", "XXXXXXXX", "wwwwwwww", "XXXXXXXX", "MXMMMMMM");
    for (int tick = 0; tick < 100; tick++) {
        for (int y = 0; y <= 4; y += 2) warm(world, 0, y, 250);
        world_step(world, 1);
    }
    ck_assert_int_gt(world_get(world, 4, 4).heat, 60);
    ck_assert_int_lt(world_get(world, 4, 2).heat, 10);
    ck_assert_int_eq(world_get(world, 2, 0).heat, 0);
    world_free(world);
}

TEST(heat_spreads_alike_in_every_direction) {
    World *world = empty_world(129, 41, 1);
    fill(world, "metal", (Rect){0, 0, 129, 41});
    warm(world, 64, 20, 1300);
    world_step(world, 8);
    for (int far = 1; far <= 2; far++) {
        const int heat = world_get(world, 64 + far, 20).heat;
        ck_assert_int_gt(heat, 0);
        ck_assert_int_eq(world_get(world, 64 - far, 20).heat, heat);
        ck_assert_int_eq(world_get(world, 64, 20 + far).heat, heat);
        ck_assert_int_eq(world_get(world, 64, 20 - far).heat, heat);
    }
    world_free(world);
}

TEST(heat_crosses_a_wrapped_edge) {
    World *world = PICTURE("MMXXXMM");
    world_set_edges(world, EDGES_WRAP);
    warm(world, 0, 0, 1000);
    world_step(world, 1);
    ck_assert_int_gt(world_get(world, 6, 0).heat, 100);
    ck_assert_int_eq(world_get(world, 6, 0).heat, world_get(world, 1, 0).heat);
    world_free(world);
}

TEST_EACH(warmth_and_cold_fade_to_ambient_and_sleep, 2) {
    World *world = PICTURE(".....", ".M#M.", "#####");
    warm(world, 2, 1, _i ? HEAT_MIN : 1200);
    settle(world, 3000);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 5; x++) ck_assert_int_eq(world_get(world, x, y).heat, 0);
    world_free(world);
}

static const struct {
    const char *from;
    int heat;
    const char *into;
} changes[] = {
    {"water", 150, "steam"},   {"water", -20, "ice"},     {"ice", 20, "water"},
    {"snow", 20, "water"},     {"steam", 0, "water"},     {"cloud", -20, "snow"},
    {"sand", 900, "glass"},    {"stone", 2000, "lava"},   {"gravel", 2000, "lava"},
    {"lava", 100, "stone"},    {"wax", 80, "tallow"},     {"tallow", 0, "wax"},
    {"metal", 2000, "molten"}, {"molten", 0, "metal"},    {"mud", 150, "dirt"},
    {"brine", -60, "ice"},     {"fish", 90, "bone"},      {"ant", 90, "ash"},
    {"mite", 90, "ash"},       {"thermite", 900, "slag"},
};

TEST_EACH(a_cell_held_at_a_heat_changes_state, COUNT_OF(changes)) {
    World *world = PICTURE("XXX", "X.X", "XXX");
    fill(world, changes[_i].from, (Rect){1, 1, 1, 1});
    for (int tick = 0; tick < 3000 && cells_of(world, changes[_i].from); tick++) {
        warm(world, 1, 1, changes[_i].heat);
        world_step(world, 1);
    }
    ck_assert_msg(cells_of(world, changes[_i].into) == 1, "%s did not become %s", changes[_i].from,
                  changes[_i].into);
    world_free(world);
}

TEST(ice_snow_and_water_all_keep_at_ambient) {
    World *world = PICTURE("IX*X~X%");
    settle(world, 2000);
    ASSERT_PICTURE(world, "IX*X~X%");
    world_free(world);
}

TEST(lava_sealed_in_basalt_sleeps_molten) {
    World *world = PICTURE("BBBB", "BLLB", "BBBB");
    settle(world, 10);
    ASSERT_PICTURE(world, "BBBB", "BLLB", "BBBB");
    world_free(world);
}

TEST(a_heater_melts_sand_to_glass_and_a_cooler_freezes_water) {
    World *world = PICTURE("::X~~", "HHXZZ");
    world_step(world, 300);
    ASSERT_PICTURE(world, "GGXII", "HHXZZ");
    world_free(world);
}

TEST(a_torch_heats_what_smothers_it) {
    World *world = PICTURE("::Xmm", "ttXtt");
    world_step(world, 1000);
    ASSERT_PICTURE(world, "GGX%%", "ttXtt");
    world_free(world);
}

static int64_t all_water(const World *world) {
    static const char *const states[] = {"water", "steam", "cloud", "ice", "snow"};
    int64_t total = 0;
    for (int i = 0; i < COUNT_OF(states); i++) total += amount_of(world, states[i]);
    return total;
}

TEST_EACH(a_closed_boil_and_condense_loop_keeps_its_water, 4) {
    World *world = empty_world(40, 30, _i);
    fill(world, "heater", (Rect){5, 0, 12, 1});
    fill(world, "cooler", (Rect){25, 29, _i % 2 * 4, 1});
    fill(world, "water", (Rect){0, 1, 23, 7});
    const int64_t water = all_water(world);
    int64_t most_steam = 0;
    for (int round = 0; round < 150; round++) {
        world_step(world, 10);
        ck_assert_int_eq(all_water(world), water);
        if (cells_of(world, "steam") > most_steam) most_steam = cells_of(world, "steam");
    }
    ck_assert_int_gt(most_steam, 20);
    fill(world, "wall", (Rect){5, 0, 12, 1});
    fill(world, "wall", (Rect){25, 29, _i % 2 * 4, 1});
    settle(world, 10000);
    ck_assert_int_eq(all_water(world), water);
    ck_assert_int_eq(cells_of(world, "steam") + cells_of(world, "cloud"), 0);
    world_free(world);
}

TEST(a_film_freezes_into_little_ice_and_melts_back_to_itself) {
    World *world = PICTURE("........", "11111111", "ZZZZZZZZ");
    const int64_t water = all_water(world);
    world_step(world, 200);
    ck_assert_int_eq(cells_of(world, "water"), 0);
    ck_assert_int_lt(cells_of(world, "ice"), 6);
    fill(world, "heater", (Rect){0, 0, 8, 1});
    world_step(world, 200);
    ck_assert_int_eq(cells_of(world, "ice"), 0);
    ck_assert_int_eq(all_water(world), water);
    world_free(world);
}

TEST(steam_gathers_into_cloud_under_the_sky_and_rains_back) {
    World *world = empty_world(30, 20, 1);
    fill(world, "steam", (Rect){5, 8, 20, 4});
    world_step(world, 100);
    ck_assert_int_gt(cells_of(world, "cloud"), 20);
    settle(world, 10000);
    ck_assert_int_eq(amount_of(world, "water"), 80 * AMOUNT_FULL);
    world_free(world);
}

TEST(boiled_brine_leaves_its_salt) {
    World *world = empty_world(20, 30, 1);
    fill(world, "drain", (Rect){0, 29, 20, 1});
    fill(world, "brine", (Rect){0, 1, 20, 3});
    fill(world, "heater", (Rect){0, 0, 20, 1});
    world_step(world, 1500);
    ck_assert_int_eq(cells_of(world, "brine"), 0);
    ck_assert_int_ge(cells_of(world, "salt"), 50);
    ck_assert_int_le(cells_of(world, "salt"), 70);
    world_free(world);
}
