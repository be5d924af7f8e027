// Liquid that goes round for nothing is stopped, and no other is.
#include "core/liquid/stall.h"
#include "support/picture.h"

enum { SIDE = 24 };

static int earliest_stall(const World *world) {
    return 2 * (512 + 9 * max_int(world_width(world), world_height(world)));
}

// Floating grains on three layers are where the liquid's model is least exact.
static World *layered_world(uint64_t seed) {
    World *world = empty_world(SIDE, SIDE, seed);
    for (int i = 0; i < 2; i++)
        add_random_shapes(world, ROWS("water", "oil", "mercury", "ash", "sand", "stone"), &seed);
    return world;
}

// The first seed whose world rests only by stalling.
static uint64_t stalling_seed(void) {
    for (uint64_t seed = 0; seed < 1000; seed++) {
        World *world = layered_world(seed);
        settle(world, 20000);
        const bool stalled = stall_holds(world);
        world_free(world);
        if (stalled) return seed;
    }
    ck_abort_msg("no world stalls");
}

TEST(any_mixture_of_layers_and_grains_comes_to_rest) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        World *world = layered_world(seed);
        settle(world, 6000);
        world_free(world);
    }
}

TEST(a_stall_gives_one_result) {
    World *world = layered_world(stalling_seed());
    assert_one_result(world, 2 * earliest_stall(world));
    ck_assert(stall_holds(world));
    world_free(world);
}

TEST(an_edit_ends_a_stall) {
    World *world = layered_world(stalling_seed());
    settle(world, 6000);
    fill(world, "air", (Rect){0, 0, SIDE, SIDE});
    fill(world, "water", (Rect){0, 0, 2, SIDE});
    settle(world, 900);
    ck_assert_int_eq(cells_in(world, "water", (Rect){0, 1, SIDE, 1}), SIDE);
    world_free(world);
}

TEST(a_slow_drain_runs_to_its_end) {
    World *world = empty_world(100, 100, 1);
    world_set_pressure(world, false);
    fill(world, "wall", (Rect){1, 50, 99, 1});
    fill(world, "oil", (Rect){0, 51, 100, 45});
    ck_assert_int_gt(settle(world, 30000), earliest_stall(world));
    ck_assert(!stall_holds(world));
    ck_assert_int_le(amount_in(world, "oil", (Rect){0, 51, 100, 45}), 100 * AMOUNT_FULL / 4);
    world_free(world);
}

TEST(a_stream_with_a_source_never_stalls) {
    World *world = PICTURE("C~......", //
                           "#.......", //
                           "#.......", //
                           "#######D");
    for (int tick = 0; tick < 5 * earliest_stall(world); tick++) {
        world_step(world, 1);
        ck_assert(!stall_holds(world));
    }
    ck_assert(!world_is_still(world));
    world_free(world);
}

TEST(a_trace_of_water_does_not_lift_a_cell_of_oil) {
    World *world = PICTURE("#####", //
                           "#1oo#", //
                           "##oo#", //
                           "#####");
    settle(world, 100);
    ck_assert_int_eq(cells_in(world, "oil", (Rect){2, 1, 2, 1}), 2);
    world_free(world);
}

// A place under oil has a high head even if it has no water.
TEST(a_dry_floor_under_oil_does_not_push_the_water_beside_it) {
    World *world = PICTURE("o..4", //
                           "X.XX", //
                           "Xo~.", //
                           "~ooX", //
                           "4Xoo");
    settle(world, earliest_stall(world) / 2);
    world_free(world);
}
