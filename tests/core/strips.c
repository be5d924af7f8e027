// The strips in which a wide world is swept must not show.
#include "support/wide_world.h"

#include <stdlib.h>

enum { SEAM = 384 }; // where the middle strips meet, in a world that is WIDE

TEST_EACH(neither_sleep_nor_kernel_nor_reloading_shows_in_strips, 6) {
    World *world = wide_world(10 + _i + _i / 3 * 3);
    assert_one_result(world, 40);
    world_free(world);
}

TEST_EACH(nothing_is_lost_between_strips, 2) {
    World *world = wide_world(1 + 6 * _i);
    const int64_t sand = cells_of(world, "sand"), water = amount_of(world, "water");
    share_every_tick(world, 2);
    world_step(world, 100);
    ck_assert_int_eq(cells_of(world, "sand"), sand);
    ck_assert_int_eq(amount_of(world, "water"), water);
    world_free(world);
}

// The same block, over a seam and far from one: at rest, or thrown to either side.
TEST_EACH(a_block_crosses_a_seam_whole, 6) {
    enum { AWAY = 100, SIDE = 12, HEIGHT = 120 };
    World *world = empty_world(WIDE, HEIGHT, _i);
    const int vx = (_i % 3 - 1) * 40, left = SEAM - SIDE / 2 - vx / 4;
    for (int y = HEIGHT - SIDE; y < HEIGHT; y++)
        for (int x = left; x < left + SIDE; x++) {
            Cell cell = world_fresh(world, kind_named("sand"), x, y);
            cell.vx = (int8_t)vx;
            world_set(world, x, y, cell);
            world_set(world, x + AWAY, y, cell);
        }
    for (int tick = 0; tick < 12; tick++) {
        world_step(world, 1);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = SEAM - AWAY / 2; x < SEAM + AWAY / 2; x++)
                if (world_get(world, x, y).kind != world_get(world, x + AWAY, y).kind)
                    ck_abort_msg("(%d, %d) differs in tick %d", x, y, tick);
    }
    world_free(world);
}

TEST(a_pile_on_a_seam_favours_no_side) {
    int left = 0, right = 0;
    for (int seed = 0; seed < 8; seed++) {
        World *world = empty_world(WIDE, 70, seed);
        fill(world, "sand", (Rect){SEAM - 5, 10, 10, 60});
        settle(world, 2000);
        left += cells_in(world, "sand", (Rect){0, 0, SEAM, 70});
        right += cells_in(world, "sand", (Rect){SEAM, 0, WIDE - SEAM, 70});
        world_free(world);
    }
    ck_assert_int_le(abs(left - right), (left + right) / 50);
}

static void fill_wrapped(World *world, const char *material, Rect area) {
    for (int x = area.x; x < area.x + area.width; x++)
        fill(world, material, (Rect){x % WIDE, area.y, 1, area.height});
}

// The same dam break, over a seam and far from one. The last seam is the wrapped edge.
TEST_EACH(a_wave_crosses_a_seam_as_it_does_anywhere, 4) {
    enum { AWAY = 96, HALF = 20, DAM = 12, HEIGHT = 12 };
    World *world = empty_world(WIDE, HEIGHT, _i);
    world_set_edges(world, EDGES_WRAP);
    const int left = (_i < 2 ? SEAM : WIDE) - HALF;
    for (int x = left; x <= left + AWAY; x += AWAY) {
        fill_wrapped(world, "wall", (Rect){x - 1, 0, 2 * HALF + 2, HEIGHT});
        fill_wrapped(world, "air", (Rect){x, 0, 2 * HALF, HEIGHT});
        fill_wrapped(world, "water", (Rect){x + _i % 2 * (2 * HALF - DAM), 0, DAM, 4});
    }
    while (!world_is_still(world)) {
        ck_assert(world_step(world, 1) && world_tick(world) < 2000);
        for (int x = left; x < left + 2 * HALF; x++)
            if (amount_in(world, "water", (Rect){x % WIDE, 0, 1, HEIGHT}) !=
                amount_in(world, "water", (Rect){(x + AWAY) % WIDE, 0, 1, HEIGHT}))
                ck_abort_msg("column %d differs in tick %d", x, (int)world_tick(world));
    }
    ck_assert_int_gt(amount_in(world, "water", (Rect){(left + HALF) % WIDE, 0, 1, HEIGHT}),
                     AMOUNT_FULL);
    world_free(world);
}

// A row of them from the last cell before the seam, or from the first after it.
TEST_EACH(pumps_empty_a_hopper_across_a_seam, 4) {
    const int inlet = SEAM - 2 + _i % 2, pumps = 1 + _i / 2;
    World *world = empty_world(WIDE, 30, _i);
    fill(world, "wall", (Rect){inlet - 1, 0, pumps + 2, 30});
    fill(world, "sand", (Rect){inlet, 10, 1, 20});
    fill(world, "pump", (Rect){inlet + 1, 10, pumps, 1});
    settle(world, 1000);
    ck_assert_int_eq(cells_in(world, "sand", (Rect){inlet + pumps, 0, 200, 10}), 20);
    world_free(world);
}

// The same bar of hot metal, over a seam and far from one. Seeds vary which strip goes first.
TEST_EACH(heat_crosses_a_seam_as_it_does_anywhere, 2) {
    enum { AWAY = 128, HALF = 20 };
    World *world = empty_world(WIDE, 3, _i);
    world_set_edges(world, EDGES_WRAP);
    const int middle = _i ? WIDE : SEAM;
    for (int x = middle - HALF; x < middle + HALF; x++) {
        Cell cell = world_fresh(world, kind_named("metal"), 0, 0);
        cell.heat = x < middle - 2 ? 900 : 0;
        world_set(world, x % WIDE, 0, cell);
        world_set(world, (x + AWAY) % WIDE, 0, cell);
    }
    world_step(world, 100);
    ck_assert_int_gt(world_get(world, (middle + 2) % WIDE, 0).heat, 20);
    for (int x = middle - HALF; x < middle + HALF; x++)
        ck_assert_int_eq(world_get(world, x % WIDE, 0).heat,
                         world_get(world, (x + AWAY) % WIDE, 0).heat);
    world_free(world);
}
