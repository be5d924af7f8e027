// Gas among very many small solids, and in very many vessels.
#include "core/gas/gas.h"
#include "core/gas/pocket.h"
#include "support/wide_world.h"

enum { SPONGE_TOP = 64, VAST = WIDE, SMALL = 128, VESSEL_X = 20 };

// A third of it is wall, at random, and a third is water.
static void add_sponge(World *world, int width) {
    uint64_t seed = 1;
    for (int y = 0; y < SPONGE_TOP; y++)
        for (int x = 0; x < width; x++)
            fill(world, ROWS("wall", "water", "air")[random_below(&seed, 3)], (Rect){x, y, 1, 1});
}

// With 8x8 cells of air in it, from `y` up, and a hot roof. On top of the sponge, it has no floor.
static void add_vessel(World *world, int y) {
    const int floor = y == SPONGE_TOP ? 0 : 2;
    fill(world, "wall", (Rect){VESSEL_X - 2, y - floor, 12, floor + 10});
    fill(world, "air", (Rect){VESSEL_X, y, 8, 8});
    fill(world, "heater", (Rect){VESSEL_X, y + 8, 8, 1});
}

static int pressure_in_vessel(int sponge_width, int y) {
    World *world = empty_world(WIDE, SPONGE_TOP + 24, 1);
    add_sponge(world, sponge_width);
    add_vessel(world, y);
    world_step(world, 30);
    const int pressure = world_pressure(world, VESSEL_X, y);
    world_free(world);
    return pressure;
}

TEST(a_small_sponge_traps_gas_and_a_vast_one_does_not) {
    ck_assert_int_gt(pressure_in_vessel(SMALL, 20), ATMOSPHERE / 4);
    ck_assert_int_eq(pressure_in_vessel(VAST, 20), 0);
}

TEST(a_vessel_beside_a_vast_sponge_works_as_it_does_alone) {
    const int alone = pressure_in_vessel(0, SPONGE_TOP + 4);
    ck_assert_int_gt(alone, ATMOSPHERE / 4);
    ck_assert_int_eq(pressure_in_vessel(VAST, SPONGE_TOP + 4), alone);
}

TEST(a_vessel_that_opens_down_into_a_vast_sponge_is_not_sealed) {
    ck_assert_int_eq(pressure_in_vessel(VAST, SPONGE_TOP), 0);
}

TEST(a_sponge_that_becomes_vast_and_small_again_gives_one_result) {
    World *world = empty_world(WIDE, SPONGE_TOP + 9, 1);
    share_every_tick(world, 2);
    for (int turn = 0; turn < 3; turn++) {
        fill(world, "air", (Rect){SMALL, 0, WIDE - SMALL, SPONGE_TOP});
        if (turn < 2) add_sponge(world, turn ? VAST : SMALL);
        fill(world, "heater", (Rect){0, 30, SMALL, 1});
        assert_one_result(world, 10);
        ck_assert_int_eq(world->gas->has_sponge, turn == 1);
        ck_assert_int_eq(world->gas->active.count > 0, turn != 1);
    }
    world_free(world);
}

TEST(many_large_vessels_vent_at_once_within_one_limit) {
    enum { VESSELS = 8, SIDE = 50, APART = 60, MOST_SEARCHED = 8192 };
    World *world = empty_world(VESSELS * APART, APART, 1);
    for (int x = 0; x < VESSELS * APART; x += APART) {
        fill(world, "wall", (Rect){x, 0, SIDE + 2, SIDE + 2});
        fill(world, "air", (Rect){x + 1, 1, SIDE, SIDE});
        fill(world, "air", (Rect){x + SIDE / 2, SIDE + 1, 3, 1});
    }
    world_step(world, 1);
    for (int x = 0; x < VESSELS * APART; x += APART)
        pocket_set_pressure(world, pocket_at(world, x + 1, 1), 2 * ATMOSPHERE);
    world_step(world, 1);
    assert_one_result(world, 10);
    ck_assert_int_gt(gas_cells_pressed(world), MOST_SEARCHED / 2);
    ck_assert_int_le(gas_cells_pressed(world), MOST_SEARCHED + 4 * VESSELS);
    for (int x = 0; x < VESSELS * APART; x += APART) {
        ck_assert_int_lt(world_pressure(world, x + 1, 1), ATMOSPHERE);
        ck_assert_int_gt(world_pressure(world, x + 1, 1), ATMOSPHERE / 2);
    }
    settle(world, 3000);
    ck_assert_int_eq(world_pressure(world, 1, 1), 0);
    world_free(world);
}
