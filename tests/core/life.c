#include "support/picture.h"

static World *garden(const char *ground, uint64_t seed) {
    World *world = empty_world(30, 30, seed);
    fill(world, ground, (Rect){0, 0, 30, 4});
    fill(world, "seed", (Rect){15, 4, 1, 1});
    return world;
}

TEST_EACH(a_seed_on_damp_ground_grows_a_stem_and_a_flower, 4) {
    World *world = garden(_i % 2 ? "dirt" : "sand", _i);
    fill(world, "glass", (Rect){18, 2, 4, 2});
    fill(world, "water", (Rect){19, 3, 2, 1});
    settle(world, 2000);
    ck_assert_int_eq(cells_of(world, "seed"), 0);
    ck_assert_int_ge(cells_of(world, "stem"), 6);
    ck_assert_int_eq(cells_in(world, "flower", (Rect){0, 10, 30, 20}), 5);
    world_free(world);
}

TEST_EACH(a_seed_flowers_under_a_low_roof_or_water, 6) {
    World *world = empty_world(5, _i < 5 ? 2 + _i : 20, _i);
    if (_i == 5) fill(world, "water", (Rect){0, 0, 5, 20});
    fill(world, "mud", (Rect){0, 0, 5, 1});
    fill(world, "seed", (Rect){2, 1, 1, 1});
    settle(world, 2000);
    ck_assert_int_gt(cells_of(world, "flower"), 0);
    world_free(world);
}

TEST_EACH(a_seed_flowers_between_walls, 6) {
    World *world = empty_world(1, 30, _i);
    fill(world, "mud", (Rect){0, 0, 1, 1});
    fill(world, "seed", (Rect){0, 1, 1, 1});
    settle(world, 2000);
    ck_assert_int_gt(cells_of(world, "flower"), 0);
    world_free(world);
}

TEST(a_dry_seed_sleeps_until_it_is_watered) {
    World *world = garden("dirt", 1);
    settle(world, 3000);
    ck_assert_int_eq(cells_of(world, "seed"), 1);
    fill(world, "water", (Rect){0, 4, 12, 3});
    settle(world, 3000);
    ck_assert_int_gt(cells_of(world, "flower"), 0);
    world_free(world);
}

TEST(a_seed_does_not_sprout_on_stone) {
    World *world = PICTURE("...", "...", "~,~", "###");
    settle(world, 100);
    ASSERT_PICTURE(world, "...", "...", "~,~", "###");
    world_free(world);
}

TEST(water_flows_past_stems) {
    World *world = empty_world(20, 12, 1);
    fill(world, "water", (Rect){0, 0, 5, 9});
    for (int y = 0; y < 12; y++)
        for (int x = 5; x < 12; x++)
            if (x % 4 != 3)
                world_set(world, x, y, (Cell){kind_named("stem"), .amount = AMOUNT_FULL});
    assert_one_result(world, 100);
    settle(world, 3000);
    ck_assert_int_eq(amount_of(world, "water"), 45 * AMOUNT_FULL);
    ck_assert_int_gt(amount_in(world, "water", (Rect){11, 0, 9, 12}), 22 * AMOUNT_FULL);
    world_free(world);
}

TEST_EACH(a_plant_branches_through_a_pond_and_leaves_room_for_fish, 3) {
    World *world = empty_world(30, 20, _i);
    fill(world, "water", (Rect){0, 0, 30, 20});
    fill(world, "plant", (Rect){14, 0, 2, 1});
    settle(world, 10000);
    ck_assert_int_gt(cells_of(world, "plant"), 100);
    ck_assert_int_gt(cells_of(world, "water"), 200);
    ck_assert_int_eq(cells_of(world, "plant") + cells_of(world, "water"), 600);
    world_free(world);
}

TEST(fungus_spreads_over_wood_and_no_further) {
    World *world = PICTURE("uwww#w", "..w...");
    settle(world, 3000);
    ASSERT_PICTURE(world, "uuuu#w", "..u...");
    world_free(world);
}

TEST(a_mite_hops_and_without_food_starves) {
    World *world = empty_world(30, 20, 1);
    fill(world, "mite", (Rect){15, 0, 1, 1});
    int airborne = 0;
    for (int tick = 0; tick < 300; tick++) {
        world_step(world, 1);
        airborne += cells_in(world, "mite", (Rect){0, 2, 30, 18});
    }
    ck_assert_int_gt(airborne, 20);
    settle(world, 5000);
    ck_assert_int_eq(cells_of(world, "mite"), 0);
    world_free(world);
}

TEST(mites_eat_wood_and_breed) {
    World *world = empty_world(30, 20, 1);
    fill(world, "wood", (Rect){0, 0, 30, 8});
    fill(world, "mite", (Rect){13, 8, 4, 1});
    world_step(world, 1500);
    ck_assert_int_lt(cells_of(world, "wood"), 160);
    ck_assert_int_gt(cells_of(world, "mite"), 4);
    world_free(world);
}

TEST_EACH(ants_dig_narrow_tunnels_in_dirt_but_not_in_stone, 3) {
    World *world = empty_world(40, 30, _i);
    fill(world, "dirt", (Rect){0, 0, 40, 20});
    fill(world, "stone", (Rect){0, 0, 40, 2});
    fill(world, "ant", (Rect){18, 24, 5, 1});
    world_step(world, 6000);
    ck_assert_int_eq(cells_of(world, "ant"), 5);
    ck_assert_int_eq(cells_of(world, "stone"), 80);
    ck_assert_int_gt(cells_in(world, "air", (Rect){0, 2, 40, 12}), 20);
    ck_assert_int_gt(cells_of(world, "dirt"), 40 * 18 / 3);
    world_free(world);
}

TEST_EACH(fish_swim_about_and_spill_nothing, 3) {
    World *world = empty_world(40, 14, _i);
    fill(world, "water", (Rect){0, 0, 40, 8});
    fill(world, "fish", (Rect){19, 12, 2, 1});
    int far = 0;
    for (int round = 0; round < 100; round++) {
        world_step(world, 20);
        far += 2 - cells_in(world, "fish", (Rect){12, 0, 16, 14});
    }
    ck_assert_int_gt(far, 20);
    ck_assert_int_eq(cells_of(world, "fish"), 2);
    ck_assert_int_eq(amount_of(world, "water"), 320 * AMOUNT_FULL);
    world_free(world);
}

TEST_EACH(a_shoal_dropped_on_any_depth_of_water_dives_in, 8) {
    World *world = empty_world(20, 20, _i);
    fill(world, "water", (Rect){0, 0, 20, 6});
    fill(world, "water", (Rect){0, 6, 1 + 2 * _i, 1});
    settle(world, 500);
    fill(world, "fish", (Rect){9, 12, 3, 3});
    world_step(world, 300);
    ck_assert_int_eq(cells_in(world, "fish", (Rect){0, 0, 20, 7}), 9);
    world_free(world);
}

TEST(a_buried_ant_burrows_through_sand_and_loses_none) {
    World *world = PICTURE(":::::", ":::::", "::j::", ":::::");
    for (int tick = 0; tick < 300 && cells_in(world, "ant", (Rect){2, 1, 1, 1}); tick++)
        world_step(world, 1);
    ck_assert_int_eq(cells_in(world, "sand", (Rect){2, 1, 1, 1}), 1);
    ck_assert_int_eq(cells_of(world, "sand"), 19);
    world_free(world);
}

TEST(a_fish_dies_in_air) {
    World *world = PICTURE("F", ".", ".");
    world_step(world, 100);
    ck_assert_int_eq(cells_of(world, "fish"), 1);
    settle(world, 300);
    ASSERT_PICTURE(world, ".", ".", "\"");
    world_free(world);
}
