// The laws of powders, liquids and walls, on seeded random worlds.
#include "support/picture.h"

enum { SEEDS = 30, LONG_ENOUGH = 6000 };

// Two powders, one that floats, and two liquids.
#define INERT "stone", "dirt", "sand", "snow", "water", "water", "oil"

static World *world_for(int seed) {
    World *world = random_world(ROWS(INERT), seed);
    if (seed % 3 == 0) world_set_edges(world, EDGES_WRAP);
    return world;
}

static void throw_things(World *world, uint64_t seed) {
    for (int i = 0; i < world_width(world) * world_height(world) / 8; i++) {
        const int x = random_below(&seed, world_width(world));
        const int y = random_below(&seed, world_height(world));
        Cell cell = world_get(world, x, y);
        cell.vx = (int8_t)(random_below(&seed, 2 * SPEED_MAX + 1) - SPEED_MAX);
        cell.vy = (int8_t)(random_below(&seed, 2 * SPEED_MAX + 1) - SPEED_MAX);
        world_set(world, x, y, cell);
    }
}

static void assert_same_matter(const World *world, const Census *before) {
    Census now;
    world_census(world, &now);
    const Materials *materials = world_materials(world);
    for (int kind = 1; kind < materials->count; kind++) {
        if (now.amount[kind] != before->amount[kind] ||
            (materials->of[kind].phase != PHASE_LIQUID && now.cells[kind] != before->cells[kind]))
            ck_abort_msg("%s changed by tick %d", materials->of[kind].name, (int)world_tick(world));
    }
}

TEST_EACH(nothing_is_lost, SEEDS) {
    World *world = world_for(_i);
    throw_things(world, _i);
    Census before;
    world_census(world, &before);
    for (int tick = 0; tick < 200; tick += 10) {
        world_step(world, 10);
        assert_same_matter(world, &before);
        world_free(copy_world(world)); // an import refuses an amount or a speed out of range
    }
    world_free(world);
}

// In or over a gap of one cell, where suction can hold a liquid up.
static bool is_at_hole(const World *world, int x, int y) {
    const int width = world_width(world);
    for (int row = y - 1; row <= y; row++) {
        int walls = 0;
        for (int side = x - 1; side <= x + 1; side += 2) {
            const Cell cell = world_get(world, (side + width) % width, row);
            walls += world_materials(world)->of[cell.kind].phase == PHASE_SOLID ||
                     (world_edges(world) == EDGES_SOLID && !world_contains(world, side, row));
        }
        if (walls == 2) return true;
    }
    return false;
}

TEST_EACH(everything_comes_to_real_rest, SEEDS) {
    World *world = world_for(100 + _i);
    throw_things(world, _i);
    settle(world, LONG_ENOUGH);
    ck_assert_int_eq(world_awake(world), 0);
    const Material *materials = world_materials(world)->of;
    for (int y = 1; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++) {
            const Phase phase = materials[world_get(world, x, y).kind].phase;
            if ((phase == PHASE_LIQUID || phase == PHASE_POWDER) &&
                !world_get(world, x, y - 1).kind &&
                !(phase == PHASE_LIQUID && is_at_hole(world, x, y)))
                ck_abort_msg("(%d, %d) hangs in the air", x, y);
        }
    const uint64_t hash = world_hash(world);
    world_wake_all(world);
    world_step(world, 2);
    ck_assert(world_is_still(world));
    ck_assert_uint_eq(world_hash(world), hash);
    world_free(world);
}

TEST_EACH(neither_sleep_nor_kernel_nor_reloading_shows, SEEDS) {
    World *world =
        _i % 2 ? world_for(200 + _i) : random_world(ROWS(INERT, "gas", "smoke"), 200 + _i);
    if (_i % 5 == 0) world_set_edges(world, EDGES_OPEN);
    throw_things(world, _i);
    assert_one_result(world, 150);
    // Knock holes in a world that has mostly gone to sleep.
    world_step(world, 500);
    uint64_t state = _i;
    for (int i = 0; i < 4; i++) {
        const int x = random_below(&state, world_width(world));
        fill(world, "air", (Rect){x, random_below(&state, world_height(world)), 2, 2});
    }
    assert_one_result(world, 100);
    world_free(world);
}

// A wall one cell thick, at a random slope, with everything thrown about on its upper left.
TEST_EACH(walls_hold, SEEDS) {
    enum { SIDE = 70 };
    World *world = empty_world(SIDE, SIDE, _i);
    uint64_t state = _i;
    int wall[SIDE]; // its x in each row
    for (int y = 0; y < SIDE; y++) {
        wall[y] = y ? wall[y - 1] + (_i % 2 || random_below(&state, 2)) : 0;
        fill(world, "stone", (Rect){wall[y], y, 1, 1});
        for (int x = 0; x < wall[y]; x++)
            fill(world,
                 ROWS("sand", "water", "oil", "snow", "gas", "air", "air",
                      "air")[random_below(&state, 8)],
                 (Rect){x, y, 1, 1});
    }
    for (int round = 0; round < 10; round++) {
        throw_things(world, state + round);
        world_step(world, 20);
    }
    for (int y = 0; y < SIDE; y++)
        for (int x = wall[y] + 1; x < SIDE; x++)
            if (world_get(world, x, y).kind) ck_abort_msg("something crossed to (%d, %d)", x, y);
    world_free(world);
}

TEST_EACH(a_dropped_column_ends_even, 4) {
    const int thickness = 1 + 2 * _i;
    int64_t lead = 0;
    for (int seed = 0; seed < 20; seed++) {
        World *world = empty_world(100 + thickness, 100, seed);
        fill(world, "sand", (Rect){50, 20, thickness, 80});
        settle(world, LONG_ENOUGH);
        lead += cells_in(world, "sand", (Rect){0, 0, 50, 100}) -
                cells_in(world, "sand", (Rect){50 + thickness, 0, 50, 100});
        world_free(world);
    }
    ck_assert_double_eq_tol((double)lead / 2 / (20 * 80 * thickness), 0, 0.01);
}

TEST_EACH(no_side_is_favoured, 4) {
    enum { WIDTH = 121, MIDDLE = WIDTH / 2 };
    const char *const material = ROWS("sand", "water", "oil", "snow")[_i];
    int64_t sides[2] = {0};
    for (int seed = 0; seed < 20; seed++) {
        World *world = empty_world(WIDTH, 60, seed);
        // A ridge keeps apart what falls to each side, or levelling would hide a bias.
        if (_i == 1 || _i == 2) fill(world, "stone", (Rect){MIDDLE, 0, 1, 30});
        for (int tick = 0; tick < 1000; tick++) {
            for (int x = MIDDLE - 2; x <= MIDDLE + 2; x++)
                if (!world_get(world, x, 59).kind) fill(world, material, (Rect){x, 59, 1, 1});
            world_step(world, 1);
        }
        settle(world, LONG_ENOUGH);
        for (int y = 0; y < 60; y++)
            for (int x = 0; x < WIDTH; x++)
                if (x != MIDDLE) sides[x > MIDDLE] += world_get(world, x, y).amount;
        world_free(world);
    }
    ck_assert_int_gt(sides[0], 0);
    ck_assert_double_eq_tol((double)sides[0] / (double)(sides[0] + sides[1]), 0.5, 0.005);
}
