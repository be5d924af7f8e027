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

// Damp ground with three seeds on it.
static World *flower_bed(uint64_t seed) {
    World *world = empty_world(40, 30, seed);
    fill(world, "mud", (Rect){0, 0, 40, 2});
    for (int x = 10; x <= 30; x += 10) fill(world, "seed", (Rect){x, 2, 1, 1});
    return world;
}

TEST_EACH(flowers_rest_until_a_bee_comes_and_then_seed_wilt_and_return, 3) {
    World *world = flower_bed(_i);
    settle(world, 2000);
    ck_assert_int_eq(cells_of(world, "flower"), 15);
    fill(world, "bee", (Rect){0, 20, 2, 1});
    int seeds = 0, petals = 0, returns = 0;
    for (int64_t round = 0, before = 15; round < 500; round++) {
        world_step(world, 20);
        seeds += cells_of(world, "seed") > 0;
        petals += cells_of(world, "petal") > 0;
        returns += cells_of(world, "flower") > before;
        before = cells_of(world, "flower");
    }
    ck_assert(seeds > 3 && petals > 3 && returns > 8);
    ck_assert_int_eq(cells_of(world, "bee"), 2);
    assert_one_result(world, 200);
    for (int y = 0; y < 30; y++)
        for (int x = 0; x < 40; x++)
            if (cells_in(world, "bee", (Rect){x, y, 1, 1})) fill(world, "air", (Rect){x, y, 1, 1});
    settle(world, 8000);
    ck_assert_int_gt(cells_of(world, "flower"), 15);
    ck_assert_int_lt(cells_of(world, "stem"), 40 * 28 / 4);
    world_free(world);
}

TEST_EACH(a_flower_falls_when_it_is_cut_or_its_soil_goes, 2) {
    World *world = flower_bed(1);
    settle(world, 2000);
    fill(world, "air", _i ? (Rect){0, 0, 40, 2} : (Rect){0, 4, 40, 1});
    settle(world, 5000);
    ck_assert_int_eq(cells_of(world, "flower"), 0);
    ck_assert_int_eq(cells_in(world, "stem", (Rect){0, 4, 40, 26}), 0);
    world_free(world);
}

TEST(weed_falls_when_its_sand_goes) {
    World *world = empty_world(20, 30, 1);
    fill(world, "sand", (Rect){0, 0, 20, 12});
    fill(world, "plant", (Rect){9, 12, 2, 6});
    settle(world, 500);
    fill(world, "air", (Rect){0, 0, 20, 12});
    settle(world, 1000);
    ck_assert_int_eq(cells_in(world, "plant", (Rect){0, 0, 20, 8}), 12);
    world_free(world);
}

TEST(a_stem_gives_back_the_water_that_it_grew_through) {
    World *world = empty_world(15, 24, 1);
    fill(world, "water", (Rect){0, 2, 15, 22});
    fill(world, "mud", (Rect){0, 1, 15, 1});
    fill(world, "wall", (Rect){0, 0, 15, 1});
    fill(world, "seed", (Rect){7, 2, 1, 1});
    const int64_t water = amount_of(world, "water");
    settle(world, 2000);
    ck_assert_int_lt(amount_of(world, "water"), water);
    world_edit(world, &(Edit){.x1 = 14,
                              .y1 = 23,
                              .shape = SHAPE_BLOCK,
                              .effect = EFFECT_REPLACE,
                              .target = kind_named("mud")});
    settle(world, 8000);
    ck_assert_int_eq(amount_of(world, "water"), water);
    world_free(world);
}

TEST_EACH(an_acorn_grows_into_a_tree_and_rests, 4) {
    World *world = empty_world(40, 40, _i);
    fill(world, "mud", (Rect){0, 0, 40, 2});
    fill(world, "acorn", (Rect){20, 2, 1, 1});
    assert_one_result(world, 300);
    settle(world, 5000);
    ck_assert_int_eq(cells_in(world, "wood", (Rect){20, 2, 1, 10}), 10);
    ck_assert_int_gt(cells_of(world, "wood"), 20);
    ck_assert_int_gt(cells_in(world, "leaf", (Rect){8, 8, 24, 24}), 40);
    ck_assert_int_eq(cells_of(world, "sapling"), 0);
    world_free(world);
}

static int64_t water_and_its_guests(const World *world) {
    return amount_of(world, "water") + amount_of(world, "plant") + amount_of(world, "fish");
}

TEST_EACH(fish_breed_when_fed_and_only_the_surplus_starve, 3) {
    World *world = empty_world(50, 20, _i);
    fill(world, "water", (Rect){0, 0, 50, 16});
    fill(world, "fish", (Rect){20, 12, 4, 1});
    fill(world, "plant", (Rect){0, 0, 50, 5});
    const int64_t total = water_and_its_guests(world);
    world_step(world, 8000);
    const int64_t shoal = cells_of(world, "fish");
    ck_assert_int_ge(shoal, 8);
    ck_assert_int_lt(shoal, 80);
    ck_assert_int_eq(water_and_its_guests(world), total);
    world_edit(world, &(Edit){.x1 = 49,
                              .y1 = 19,
                              .shape = SHAPE_BLOCK,
                              .effect = EFFECT_REPLACE,
                              .kind = kind_named("water"),
                              .target = kind_named("plant"),
                              .paused = true});
    world_step(world, 15000);
    ck_assert(cells_of(world, "fish") >= 4 && cells_of(world, "fish") <= 6);
    ck_assert_int_eq(cells_of(world, "bone"), 0);
    world_free(world);
}

TEST(an_aquarium_that_is_never_fed_keeps_every_fish) {
    World *world = empty_world(24, 12, 1);
    fill(world, "water", (Rect){0, 0, 24, 10});
    fill(world, "fish", (Rect){5, 4, 10, 3});
    world_step(world, 20000);
    ck_assert_int_eq(cells_of(world, "fish"), 30);
    world_free(world);
}

TEST_EACH(ants_breed_when_fed_and_only_the_surplus_starve, 3) {
    World *world = empty_world(40, 12, _i);
    fill(world, "stone", (Rect){0, 0, 40, 1});
    fill(world, "seed", (Rect){0, 1, 40, 3});
    fill(world, "ant", (Rect){18, 5, 3, 1});
    world_step(world, 2000);
    ck_assert_int_ge(cells_of(world, "ant"), 7);
    world_step(world, 30000);
    ck_assert(cells_of(world, "ant") >= 3 && cells_of(world, "ant") <= 5);
    world_free(world);
}
