#include "support/picture.h"
#include "support/places.h"

#include <stdlib.h>

TEST(a_rope_holds_a_block_until_it_is_cut) {
    World *world = PICTURE("..#..", //
                           "..&..", //
                           "..&..", //
                           ".[[[.", //
                           ".....", //
                           ".....");
    settle(world, 200);
    ASSERT_PICTURE(world, "..#..", //
                   "..&..",        //
                   "..&..",        //
                   ".[[[.",        //
                   ".....",        //
                   ".....");
    fill(world, "air", (Rect){2, 4, 1, 1});
    settle(world, 300);
    ck_assert_int_eq(bounds_of(world, "block").y, 0);
    world_free(world);
}

TEST(a_rope_falls_in_a_heap_when_its_wall_goes) {
    World *world = empty_world(40, 40, 1);
    fill(world, "stone", (Rect){20, 35, 1, 1});
    fill(world, "rope", (Rect){20, 10, 1, 25});
    settle(world, 300);
    ck_assert_int_eq(bounds_of(world, "rope").y, 10);
    fill(world, "air", (Rect){20, 35, 1, 1});
    settle(world, 800);
    ck_assert_int_eq(bounds_of(world, "rope").y, 0);
    ck_assert_int_le(bounds_of(world, "rope").height, 8);
    world_free(world);
}

TEST(a_block_drawn_on_a_hanging_rope_is_tied_to_it) {
    World *world = empty_world(21, 30, 1);
    fill(world, "rope", (Rect){10, 20, 1, 10});
    settle(world, 300);
    fill(world, "block", (Rect){8, 16, 5, 4});
    settle(world, 600);
    ck_assert_int_ge(bounds_of(world, "block").y, 15);
    world_free(world);
}

static World *bridge(void) {
    World *world = empty_world(70, 70, 1);
    fill(world, "stone", (Rect){0, 0, 10, 30});
    fill(world, "stone", (Rect){60, 0, 10, 30});
    fill(world, "rope", (Rect){10, 29, 50, 1});
    settle(world, 600);
    return world;
}

static void pour(World *world, const char *material, int grains) {
    for (int i = 0; i < grains; i++) {
        fill(world, material, (Rect){30 + i % 10, 60, 1, 1});
        world_step(world, 1);
    }
}

TEST(a_bridge_sags_under_sand_spills_none_and_rises_again) {
    World *world = bridge();
    const int bare = bounds_of(world, "rope").y;
    ck_assert_int_ge(bare, 24);
    pour(world, "sand", 150);
    settle(world, 600);
    const int loaded = bounds_of(world, "rope").y;
    ck_assert_int_le(loaded, bare - 3);
    ck_assert_int_gt(bounds_of(world, "sand").y, loaded);
    world_edit(world, &(Edit){.x1 = 69,
                              .y1 = 69,
                              .size = 1,
                              .shape = SHAPE_BLOCK,
                              .effect = EFFECT_REPLACE,
                              .target = kind_named("sand")});
    settle(world, 600);
    ck_assert_int_ge(bounds_of(world, "rope").y, bare - 1);
    world_free(world);
}

TEST(a_bridge_snaps_past_its_strength_and_hangs_from_its_ends) {
    World *world = bridge();
    pour(world, "sand", 550);
    settle(world, 1500);
    ck_assert_int_gt(cells_in(world, "sand", (Rect){10, 0, 50, 14}), 300);
    ck_assert_int_eq(cells_of(world, "rope"), 50);
    ck_assert_int_ge(bounds_of(world, "rope").y + bounds_of(world, "rope").height, 29);
    world_free(world);
}

TEST(a_bridge_bears_a_block) {
    World *world = bridge();
    fill(world, "block", (Rect){31, 35, 8, 6});
    settle(world, 1000);
    ck_assert_int_gt(bounds_of(world, "block").y, 18);
    world_free(world);
}

TEST(a_burning_bridge_parts) {
    World *world = bridge();
    fill(world, "fire", (Rect){30, bounds_of(world, "rope").y - 2, 10, 2});
    world_step(world, 900);
    ck_assert_int_lt(cells_of(world, "rope"), 50);
    ck_assert_int_eq(cells_in(world, "rope", (Rect){25, 15, 20, 20}), 0);
    world_free(world);
}

TEST(a_weight_too_great_snaps_its_rope) {
    World *world = empty_world(41, 80, 1);
    fill(world, "rope", (Rect){20, 70, 1, 10});
    fill(world, "brick", (Rect){5, 40, 31, 30});
    settle(world, 1000);
    ck_assert_int_eq(bounds_of(world, "brick").y, 0);
    world_free(world);
}

TEST_EACH(a_pendulum_swings_to_and_fro_and_ends_plumb, 2) {
    const char *bob = _i ? "ball" : "block";
    World *world = empty_world(81, 50, 1);
    fill(world, "stone", (Rect){40, 40, 1, 1});
    fill(world, "rope", (Rect){41, 40, 20, 1});
    fill(world, bob, (Rect){61, 38, 5, 5});
    int swings = 0, side = 1;
    for (int tick = 0; tick < 400; tick++) {
        world_step(world, 1);
        const Rect at = bounds_of(world, bob);
        ck_assert_int_gt(at.y, 10);
        if ((at.x + at.width / 2 - 40) * side > -10) continue;
        side = -side;
        swings++;
    }
    ck_assert_int_ge(swings, 5);
    settle(world, 5000);
    ck_assert_int_le(abs(bounds_of(world, bob).x - 38), 2);
    world_free(world);
}

TEST(a_brick_on_a_heap_weighs_on_the_bridge_below) {
    World *world = bridge();
    pour(world, "sand", 100);
    settle(world, 600);
    const int before = bounds_of(world, "rope").y;
    fill(world, "brick", (Rect){29, 34, 12, 5});
    settle(world, 1000);
    ck_assert_int_lt(bounds_of(world, "rope").y, before);
    world_free(world);
}

TEST(a_deep_heap_of_rope_lies_still) {
    World *world = empty_world(30, 46, 1);
    fill(world, "rope", (Rect){3, 8, 24, 22});
    settle(world, 800);
    ck_assert_int_eq(cells_of(world, "rope"), 24 * 22);
    world_free(world);
}

TEST_EACH(a_long_bridge_bears_itself_and_comes_to_rest, 6) {
    const int span = _i < 3 ? 70 : 150, thickness = 1 + _i % 3;
    World *world = empty_world(span, 40, 1);
    fill(world, "rope", (Rect){0, 35, span, thickness});
    settle(world, 900);
    ck_assert_int_gt(bounds_of(world, "rope").y, 35 - span / 7);
    world_free(world);
}

TEST(a_rope_drawn_aslant_hangs_with_no_gaps) {
    World *world = empty_world(41, 30, 1);
    for (int i = 0; i < 16; i++) fill(world, "rope", (Rect){20 + i, 29 - i, 1, 1});
    settle(world, 1500);
    ck_assert_int_le(bounds_of(world, "rope").width, 2);
    ck_assert_int_eq(pieces_of(world, "rope"), 1);
    world_free(world);
}

TEST(a_lump_of_rope_falls_whole_soon_rests_and_burns) {
    World *world = empty_world(80, 60, 1);
    fill(world, "rope", (Rect){10, 10, 60, 40});
    assert_one_result(world, 30);
    settle(world, 300);
    ck_assert_int_eq(cells_in(world, "rope", (Rect){9, 0, 62, 41}), 2400);
    fill(world, "fire", (Rect){8, 0, 2, 10});
    assert_one_result(world, 60);
    ck_assert_int_lt(cells_of(world, "rope"), 2400);
    world_free(world);
}

TEST(a_lump_of_rope_is_tied_to_what_it_touches) {
    World *world = empty_world(30, 30, 1);
    fill(world, "rope", (Rect){8, 18, 12, 12});
    settle(world, 600);
    ck_assert_int_ge(bounds_of(world, "rope").y, 17);
    world_free(world);
}

// Each stroke falls on the next while that is being drawn.
TEST_EACH(strokes_of_rope_drawn_under_one_another_land_and_rest, 4) {
    const int width = _i < 2 ? 70 : 140, strokes = 8;
    World *world = empty_world(width + 10, 100, 1);
    for (int step = 0; step < 18 * strokes; step++) {
        const int y = 94 - step / 18 * 6, from = width * (step % 18) / 18,
                  to = from + width / 18 + 1;
        world_edit(world, &(Edit){.x0 = _i % 2 ? width + 5 - from : 4 + from,
                                  .x1 = _i % 2 ? width + 5 - to : 4 + to,
                                  .y0 = y,
                                  .y1 = y,
                                  .size = 1,
                                  .tall = true,
                                  .kind = kind_named("rope")});
        world_step(world, 1);
        if (step % 18 == 17) world_step(world, 4);
    }
    settle(world, 900);
    ck_assert_int_eq(bounds_of(world, "rope").y, 0);
    ck_assert_int_lt(2 * bounds_of(world, "rope").height, bounds_of(world, "rope").width);
    world_free(world);
}

TEST(a_heap_of_rope_falls_when_its_floor_goes) {
    World *world = empty_world(50, 60, 1);
    fill(world, "wall", (Rect){0, 30, 50, 1});
    for (int y = 33; y < 50; y += 2) fill(world, "rope", (Rect){5, y, 40, 1});
    assert_one_result(world, 40);
    settle(world, 600);
    fill(world, "air", (Rect){0, 30, 50, 1});
    assert_one_result(world, 60);
    settle(world, 600);
    ck_assert_int_eq(cells_in(world, "rope", (Rect){0, 0, 50, 16}), 360);
    world_free(world);
}
