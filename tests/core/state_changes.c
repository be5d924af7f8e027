// Any chain of melting, freezing, boiling and dissolving gives back what went in.
#include "support/picture.h"

static int64_t total_of(const World *world, const char *const *names) {
    int64_t total = 0;
    for (; *names; names++) total += amount_of(world, *names);
    return total;
}

static int64_t all_water(const World *world) {
    return total_of(world, ROWS("water", "steam", "cloud", "ice", "snow", "brine"));
}

// Frozen brine is ice that holds it.
static int64_t all_salt(const World *world) {
    int64_t total = total_of(world, ROWS("salt", "brine"));
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++) {
            const Cell cell = world_get(world, x, y);
            if (cell.holds == kind_named("brine")) total += cell.amount;
        }
    return total;
}

TEST_EACH(heating_and_cooling_by_turns_keeps_every_amount, 12) {
    static const char *const mixtures[][8] = {
        {"water", "salt", "brine", "ice", "snow", "steam", NULL},
        {"water", "salt", "brine", "ice", "lava", "molten", "stone", NULL},
    };
    World *world = empty_world(40, 36, _i);
    world_set_pressure(world, false); // or steam would burst the crusts, and leave only rubble
    world_set_edges(world, _i % 3 ? EDGES_SOLID : EDGES_WRAP);
    uint64_t rng = _i;
    for (int i = 0; i < 24; i++) {
        const int x = random_below(&rng, 36), y = 1 + random_below(&rng, 16);
        fill(world, mixtures[_i % 2][i % (6 + _i % 2)], (Rect){x, y, 4, 3});
    }
    const char *const *rock = ROWS("lava", "stone", "gravel"), *const *iron =
                                                                   ROWS("molten", "metal");
    const int64_t before[] = {all_water(world), all_salt(world), total_of(world, rock),
                              total_of(world, iron)};
    for (int round = 0; round < 40; round++) {
        fill(world, round / 10 % 2 ? "cooler" : "heater", (Rect){0, 0, 40, 1});
        world_step(world, 40);
        ck_assert_int_eq(all_water(world), before[0]);
        ck_assert_int_eq(all_salt(world), before[1]);
        ck_assert_int_eq(total_of(world, rock), before[2]);
        ck_assert_int_eq(total_of(world, iron), before[3]);
    }
    assert_one_result(world, 40);
    world_free(world);
}

static const char *const spills[][2] = {
    {"molten", "metal"}, {"lava", "stone"}, {"tallow", "wax"}, {"water", "ice"}};

// Each lump that it sets in may have one cell that is not full.
TEST_EACH(a_spill_sets_as_its_own_bulk, 6 * COUNT_OF(spills)) {
    const char *const *spill = spills[_i % COUNT_OF(spills)];
    const int side = 3 + _i / COUNT_OF(spills) % 3;
    World *world = empty_world(60, 10, _i);
    fill(world, "wall", (Rect){0, 0, 60, 1});
    fill(world, spill[0], (Rect){29, 1, side, side});
    world_step(world, 200);
    if (_i % COUNT_OF(spills) == 3) fill(world, "cooler", (Rect){0, 0, 60, 1});
    for (int i = 0; i < 100 && cells_of(world, spill[0]); i++) world_step(world, 100);
    ck_assert_int_eq(amount_of(world, spill[1]), side * side * AMOUNT_FULL);
    ck_assert_int_eq(cells_of(world, spill[1]), side * side);
    int lumps = 0;
    for (int x = 0; x < 60; x++)
        lumps += cells_in(world, spill[1], (Rect){x, 1, 1, 1}) >
                 cells_in(world, spill[1], (Rect){x - 1, 1, 1, 1});
    ck_assert_int_le(lumps, 3);
    world_free(world);
}

TEST(frozen_brine_melts_back_to_brine) {
    World *world = PICTURE("bbbb", "ZZZZ");
    world_step(world, 400);
    ASSERT_PICTURE(world, "IIII", "ZZZZ");
    fill(world, "heater", (Rect){0, 0, 4, 1});
    while (cells_of(world, "ice")) world_step(world, 1);
    ck_assert_int_eq(total_of(world, ROWS("brine", "salt")), 4 * AMOUNT_FULL);
    ck_assert_int_eq(cells_of(world, "water"), 0);
    world_free(world);
}

TEST_EACH(salt_that_is_dissolved_and_boiled_comes_back_grain_for_grain, 4) {
    World *world = empty_world(17 + _i, 40, _i);
    fill(world, "wall", (Rect){0, 0, 30, 1});
    fill(world, "water", (Rect){0, 1, 13, 7});
    fill(world, "salt", (Rect){2, 12, 8, 5});
    settle(world, 5000);
    ck_assert_int_gt(amount_of(world, "brine"), 20 * AMOUNT_FULL);
    fill(world, "heater", (Rect){0, 0, 30, 1});
    fill(world, "drain", (Rect){0, 39, 30, 1});
    world_step(world, 2500);
    ck_assert_int_eq(amount_of(world, "salt"), 40 * AMOUNT_FULL);
    ck_assert_int_le(cells_of(world, "salt"), 42);
    world_free(world);
}

// A boiler on the left, a neck with a cooler in its roof, and a flask on the right.
static World *still(int depth, uint64_t seed) {
    World *world = empty_world(80, 46, seed);
    const Rect insides[] = {{6, 2, 21, 28}, {6, 25, 60, 5}, {61, 20, 5, 10}, {53, 1, 21, 19}};
    for (int i = 0; i < COUNT_OF(insides); i++) {
        const Rect in = insides[i];
        fill(world, "glass", (Rect){in.x - 1, in.y - 1, in.width + 2, in.height + 2});
    }
    for (int i = 0; i < COUNT_OF(insides); i++) fill(world, "air", insides[i]);
    fill(world, "cooler", (Rect){50, 30, 16, 1});
    fill(world, "metal", (Rect){5, 1, 23, 1});
    fill(world, "heater", (Rect){6, 0, 21, 1});
    fill(world, "brine", (Rect){6, 2, 21, depth});
    return world;
}

TEST_EACH(a_still_boils_dry_and_fills_its_flask, 3) {
    const int depth = 5 + 4 * _i, brine = 21 * depth;
    World *world = still(depth, _i);
    world_step(world, 5400);
    ck_assert_int_eq(all_salt(world), brine * AMOUNT_FULL);
    ck_assert_int_ge(cells_of(world, "salt"), brine * 98 / 100);
    ck_assert_int_le(cells_of(world, "salt"), brine + 8); // some grains are not whole;
    ck_assert_int_le(cells_of(world, "ice"), 3);
    ck_assert_int_gt(amount_in(world, "water", (Rect){53, 1, 21, 19}), brine * AMOUNT_FULL / 2);
    world_free(world);
}
