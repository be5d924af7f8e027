#include "support/picture.h"

#include <stdlib.h>

enum { QUARTER_CELL = AMOUNT_FULL / 4 };

static int depth_at(const World *world, const char *material, int x) {
    return amount_in(world, material, (Rect){x, 0, 1, world_height(world)});
}

static int unevenness(const World *world, const char *material) {
    int low = INT32_MAX, high = 0;
    for (int x = 0; x < world_width(world); x++) {
        low = min_int(low, depth_at(world, material, x));
        high = max_int(high, depth_at(world, material, x));
    }
    return high - low;
}

// Arms of the given width, at the two ends of the world, joined along the floor.
static World *u_tube(int arm, uint64_t seed) {
    World *world = empty_world(2 * arm + 20, 60, seed);
    fill(world, "stone", (Rect){arm, arm, 20, 60});
    fill(world, "water", (Rect){0, 0, arm, 50});
    return world;
}

TEST(gravity_comes_before_sideways_flow) {
    World *world = PICTURE("#4#", //
                           "#6#");
    world_step(world, 1);
    ASSERT_PICTURE(world, "#2#", //
                   "#~#");
    world_free(world);
}

TEST(both_sides_are_served_alike) {
    World *world = PICTURE(".~.");
    world_step(world, 1);
    ck_assert_int_gt(world_get(world, 0, 0).amount, 0);
    ck_assert_int_eq(world_get(world, 0, 0).amount, world_get(world, 2, 0).amount);
    world_free(world);
}

TEST_EACH(a_broken_dam_200_wide_is_level_within_1800_ticks, 3) {
    World *world = empty_world(200, 100, _i);
    fill(world, "water", (Rect){_i == 1 ? 134 : 0, 0, 66, 100});
    world_step(world, 1800);
    ck_assert_int_le(unevenness(world, "water"), QUARTER_CELL);
    ck_assert(world_is_still(world));
    world_free(world);
}

TEST_EACH(the_arms_of_a_u_tube_end_level, 6) {
    World *world = u_tube(1 + _i, _i);
    settle(world, 900);
    const int right = world_width(world) - 1;
    ck_assert_int_gt(depth_at(world, "water", right), 10 * AMOUNT_FULL);
    ck_assert_int_le(abs(depth_at(world, "water", 0) - depth_at(world, "water", right)),
                     QUARTER_CELL);
    world_free(world);
}

TEST(oil_in_one_arm_presses_the_water_down_by_its_weight) {
    World *world = u_tube(2, 1);
    settle(world, 1000);
    fill(world, "oil", (Rect){0, 40, 2, 20});
    settle(world, 1000);
    const Material *materials = builtin_materials()->of;
    const int weight = 20 * AMOUNT_FULL * materials[kind_named("oil")].density /
                       materials[kind_named("water")].density;
    const int gap = depth_at(world, "water", 23) - depth_at(world, "water", 0);
    ck_assert_int_le(abs(gap - weight), QUARTER_CELL);
    ck_assert_int_eq(depth_at(world, "oil", 23), 0);
    world_free(world);
}

TEST(liquids_end_in_flat_layers) {
    World *world = empty_world(90, 40, 1);
    fill(world, "water", (Rect){0, 0, 30, 30});
    fill(world, "oil", (Rect){30, 0, 60, 30});
    settle(world, 1800);
    ck_assert_int_le(unevenness(world, "water"), QUARTER_CELL);
    ck_assert_int_eq(amount_in(world, "oil", (Rect){0, 0, 90, 10}), 0);
    world_free(world);
}

TEST(liquid_levels_in_a_room_full_of_gas) {
    World *world = empty_world(60, 30, 1);
    fill(world, "gas", (Rect){0, 0, 60, 30});
    fill(world, "water", (Rect){0, 0, 20, 30});
    settle(world, 1000);
    ck_assert_int_le(unevenness(world, "water"), AMOUNT_FULL);
    world_free(world);
}

// How far a jet has got when it has dropped by five cells.
static int reach_of_jet(int depth) {
    World *world = empty_world(200, 100, 1);
    fill(world, "stone", (Rect){0, 0, 61, 100});
    fill(world, "water", (Rect){0, 30, 60, depth});
    fill(world, "air", (Rect){0, 30 + depth, 60, 100});
    fill(world, "air", (Rect){60, 30, 1, 1});
    world_step(world, 25);
    int x = 199;
    while (x > 60 && !amount_in(world, "water", (Rect){x, 25, 1, 10})) x--;
    world_free(world);
    return x - 60;
}

TEST(a_deeper_hole_throws_a_longer_jet) {
    ck_assert_int_gt(reach_of_jet(10), 5);
    ck_assert_int_gt(reach_of_jet(50), reach_of_jet(10) * 3 / 2);
}

TEST(water_dropped_on_a_floor_splashes) {
    World *world = empty_world(101, 46, 1);
    fill(world, "water", (Rect){48, 43, 5, 3});
    int spray = 0;
    for (int tick = 0; tick < 60; tick++) {
        world_step(world, 1);
        spray += amount_in(world, "water", (Rect){0, 2, 42, 44}) > 0;
        spray += amount_in(world, "water", (Rect){59, 2, 42, 44}) > 0;
    }
    ck_assert_int_gt(spray, 5);
    world_free(world);
}

// A tank on a ledge, and a pipe from its floor over its rim down to `outlet`.
static World *siphon(int bore, int outlet) {
    World *world = empty_world(100, 60, 1);
    fill(world, "stone", (Rect){0, 0, 31, 45});
    fill(world, "air", (Rect){0, 25, 30, 20});
    fill(world, "water", (Rect){0, 25, 30, 18});
    const Rect pipe[] = {
        {20, 27, bore, 22}, {20, 49, 20 + bore, bore}, {40, outlet, bore, 49 - outlet}};
    for (int i = 0; i < COUNT_OF(pipe); i++)
        fill(world, "stone",
             (Rect){pipe[i].x - 1, pipe[i].y - (i == 1), pipe[i].width + 2,
                    pipe[i].height + 2 * (i == 1)});
    for (int i = 0; i < COUNT_OF(pipe); i++) fill(world, "water", pipe[i]);
    return world;
}

TEST_EACH(a_full_siphon_drains_its_tank, 4) {
    World *world = siphon(1 + _i, 15);
    assert_one_result(world, 50);
    settle(world, 2000);
    // It drains to the inlet, two cells up. Then the rising leg and half the top run back: 32 cells
    // of pipe over 28 of tank, or a little over one cell for each of bore.
    ck_assert_int_le(depth_at(world, "water", 5), (4 + _i) * AMOUNT_FULL);
    world_free(world);
}

TEST_EACH(every_siphon_runs, 40) {
    const int bore = 1 + _i % 4;
    World *world = siphon(bore, 1 + _i / 4 % 5 * 5);
    if (_i >= 20) {
        World *original = world;
        world = empty_world(100, 60, _i);
        for (int y = 0; y < 60; y++)
            for (int x = 0; x < 100; x++) world_set(world, 99 - x, y, world_get(original, x, y));
        world_free(original);
    }
    settle(world, 4000);
    ck_assert_int_le(depth_at(world, "water", _i < 20 ? 5 : 94), (4 + bore) * AMOUNT_FULL);
    world_free(world);
}

TEST(a_siphon_lifts_nothing_above_its_tank) {
    World *world = siphon(2, 46);
    settle(world, 2000);
    ck_assert_int_ge(depth_at(world, "water", 5), 18 * AMOUNT_FULL);
    world_free(world);
}

TEST(without_pressure_a_sealed_tank_drains_through_a_hole) {
    World *world = empty_world(100, 40, 1);
    world_set_pressure(world, false);
    fill(world, "stone", (Rect){0, 20, 12, 12});
    fill(world, "water", (Rect){1, 21, 10, 10});
    fill(world, "air", (Rect){11, 21, 1, 1});
    settle(world, 2000);
    ck_assert_int_le(amount_in(world, "water", (Rect){0, 20, 12, 12}), 3 * AMOUNT_FULL);
    world_free(world);
}
