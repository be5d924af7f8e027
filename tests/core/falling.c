#include "support/picture.h"

#include <stdlib.h>

static int height_of(const World *world, int x) {
    int y = world_height(world) - 1;
    while (y >= 0 && !world_get(world, x, y).kind) y--;
    return y;
}

TEST_EACH(a_grain_crosses_a_terminal_in_30_to_50_ticks, 16) {
    World *world = empty_world(1, 47, _i);
    world_step(world, _i);
    fill(world, "sand", (Rect){0, 46, 1, 1});
    int ticks = 0;
    for (; height_of(world, 0) > 0; ticks++) world_step(world, 1);
    ck_assert_int_ge(ticks, 30);
    ck_assert_int_le(ticks, 50);
    world_free(world);
}

TEST(speed_stops_growing_at_four_cells_a_tick) {
    World *world = empty_world(1, 600, 1);
    fill(world, "water", (Rect){0, 599, 1, 1});
    world_step(world, 70);
    const int height = height_of(world, 0);
    world_step(world, 50);
    ck_assert_int_eq(height - height_of(world, 0), 4 * 50);
    world_free(world);
}

TEST_EACH(a_block_falls_as_a_block, 2) {
    World *world = empty_world(80, 200, 1);
    const char *const material = _i ? "water" : "sand";
    fill(world, material, (Rect){25, 180, 20, 20});
    world_step(world, 60);
    const int top = height_of(world, 25);
    ck_assert_int_lt(top, 100);
    ck_assert_int_eq(cells_of(world, material), 20 * 20);
    fill(world, "air", (Rect){25, top - 19, 20, 20});
    ck_assert_int_eq(cells_of(world, material), 0);
    world_free(world);
}

// A grain that drops off a column skids a random distance, so walls keep these four together.
TEST_EACH(sand_piles_up, 16) {
    World *world = picture_world(ROWS(".:.", //
                                      ".:.", //
                                      ".:.", //
                                      ".:."),
                                 _i);
    settle(world, 100);
    ck_assert_int_eq(cells_in(world, "sand", (Rect){0, 0, 3, 1}), 3);
    ck_assert_int_eq(cells_in(world, "sand", (Rect){0, 1, 3, 1}), 1);
    world_free(world);
}

TEST_EACH(a_pour_of_sand_makes_a_heap_with_no_step_over_a_cell, 4) {
    World *world = empty_world(61, 40, _i);
    for (int grain = 0; grain < 200; grain++) {
        fill(world, "sand", (Rect){30, 20, 1, 1});
        world_step(world, 8);
    }
    settle(world, 400);
    ck_assert_int_ge(height_of(world, 30), 8);
    for (int x = 1; x < 61; x++)
        ck_assert_int_le(abs(height_of(world, x - 1) - height_of(world, x)), 1);
    world_free(world);
}

TEST_EACH(a_cliff_crumbles_within_four_seconds, 4) {
    World *world = empty_world(60, 30, _i);
    fill(world, "sand", (Rect){0, 0, 10, 30});
    settle(world, 240);
    for (int x = 1; x < 60; x++) ck_assert_int_le(height_of(world, x - 1) - height_of(world, x), 1);
    world_free(world);
}

TEST(a_diagonal_wall_holds) {
    World *world = PICTURE("#~~~#", //
                           ".#:#.", //
                           "..#..", //
                           ".....");
    world_step(world, 100);
    ASSERT_PICTURE(world, "#~~~#", //
                   ".#:#.",        //
                   "..#..",        //
                   ".....");
    world_free(world);
}

TEST(all_that_loses_its_support_falls) {
    World *world = PICTURE("~", ":", ":", "%", ".", ".");
    settle(world, 2);
    fill(world, "air", (Rect){0, 2, 1, 1});
    settle(world, 100);
    ASSERT_PICTURE(world, ".", ".", ".", "~", ":", ":");
    world_free(world);
}

TEST(heavy_sinks_through_light) {
    World *world = PICTURE("~~~", //
                           "ooo", //
                           "***");
    settle(world, 200);
    ASSERT_PICTURE(world, "***", //
                   "ooo",        //
                   "~~~");
    fill(world, "sand", (Rect){0, 2, 3, 1});
    settle(world, 200);
    ASSERT_PICTURE(world, "ooo", //
                   "~~~",        //
                   ":::");
    world_free(world);
}

TEST(displaced_liquid_rises_no_faster_than_a_cell_a_tick) {
    World *world = empty_world(1, 21, 1);
    fill(world, "sand", (Rect){0, 1, 1, 20});
    fill(world, "water", (Rect){0, 0, 1, 1});
    world_step(world, 10);
    for (int y = 11; y <= 20; y++)
        ck_assert_int_eq(world_get(world, 0, y).kind, kind_named("sand"));
    settle(world, 100);
    ck_assert_int_eq(world_get(world, 0, 20).kind, kind_named("water"));
    world_free(world);
}

TEST(sideways_speed_survives_a_landing) {
    World *world = empty_world(100, 2, 1);
    world_set(world, 0, 1, (Cell){.kind = kind_named("sand"), .amount = AMOUNT_FULL, .vx = 32});
    int landed = 0;
    while (height_of(world, landed) != 0) {
        world_step(world, 1);
        for (landed = 0; height_of(world, landed) < 0;) landed++;
    }
    settle(world, 100);
    for (int x = 0; x < landed + 3; x++) ck_assert_int_eq(height_of(world, x), -1);
    world_free(world);
}

TEST(an_open_edge_loses_what_crosses_it) {
    World *world = PICTURE("::~~", //
                           "##~~", //
                           "...#");
    world_set_edges(world, EDGES_OPEN);
    settle(world, 300);
    ck_assert_int_eq(cells_of(world, "sand"), 0);
    ck_assert_int_lt(amount_of(world, "water"), AMOUNT_FULL / 4);
    world_free(world);
}

TEST(a_wrapped_edge_leads_to_the_other_side) {
    World *world = PICTURE(":#...", //
                           "##...");
    world_set_edges(world, EDGES_WRAP);
    settle(world, 100);
    ASSERT_PICTURE(world, ".#...", //
                   "##..:");
    world_free(world);
}

TEST(heavy_gas_sinks_spreads_and_rests) {
    World *world = empty_world(40, 30, 1);
    fill(world, "gas", (Rect){15, 18, 10, 12});
    settle(world, 2000);
    ck_assert_int_eq(cells_of(world, "gas"), 120);
    for (int x = 0; x < 40; x++) ck_assert_int_le(height_of(world, x), 3);
    world_free(world);
}
