// Rigid bodies and balls.
#include "support/picture.h"
#include "support/places.h"

#include <stdlib.h>

// It is nibbled at one end while it turns.
TEST(a_tilted_block_that_loses_cells_does_not_fray) {
    World *world = empty_world(60, 60, 1);
    fill(world, "block", (Rect){15, 25, 30, 10});
    fill(world, "motor", (Rect){30, 30, 1, 1});
    for (int bite = 0; bite < 12; bite++) {
        world_step(world, 7);
        const Rect box = bounds_of(world, "block");
        int x = box.x;
        while (!cells_in(world, "block", (Rect){x, box.y, 1, 1})) x++;
        fill(world, "air", (Rect){x, box.y, 1, 1});
    }
    int narrowest = 60;
    for (int tick = 0; tick < 90; tick++) {
        world_step(world, 1);
        const int height = bounds_of(world, "block").height;
        if (height < narrowest) narrowest = height;
    }
    ck_assert_int_eq(narrowest, 10);
    world_free(world);
}

TEST(a_block_falls_whole) {
    World *world = PICTURE("..[[[...", //
                           "..[.[[..", //
                           "........", //
                           "........", //
                           "........", //
                           "........");
    settle(world, 100);
    ASSERT_PICTURE(world, "........", //
                   "........",        //
                   "........",        //
                   "........",        //
                   "..[[[...",        //
                   "..[.[[..");
    world_free(world);
}

TEST(a_block_falls_as_fast_as_a_grain) {
    World *world = empty_world(20, 50, 1);
    fill(world, "block", (Rect){8, 46, 4, 4});
    world_step(world, 30);
    ck_assert_int_gt(bounds_of(world, "block").y, 0);
    world_step(world, 20);
    ck_assert_int_eq(bounds_of(world, "block").y, 0);
    world_free(world);
}

TEST(a_stroke_waits_for_the_brush_and_is_one_body) {
    World *world = empty_world(40, 30, 1);
    for (int x = 5; x < 35; x++) {
        const Kind block = kind_named("block");
        world_edit(world, &(Edit){.kind = block, .x0 = x, .y0 = 20, .x1 = x, .y1 = 20, .size = 1});
        world_step(world, 2);
    }
    ck_assert_int_eq(cells_in(world, "block", (Rect){5, 20, 30, 1}), 30);
    fill(world, "stone", (Rect){15, 0, 10, 5});
    settle(world, 300);
    ck_assert_int_eq(cells_in(world, "block", (Rect){5, 5, 30, 1}), 30);
    world_free(world);
}

TEST(a_plank_stays_on_a_ledge_that_is_under_its_middle) {
    World *world = PICTURE("..[[[[[[[[......", //
                           "#######.........", //
                           "#######.........");
    settle(world, 100);
    ck_assert_int_eq(cells_in(world, "block", (Rect){2, 2, 8, 1}), 8);
    world_free(world);
}

TEST(a_plank_tumbles_off_a_ledge_that_is_not) {
    World *world = empty_world(60, 40, 1);
    fill(world, "stone", (Rect){0, 0, 20, 30});
    fill(world, "block", (Rect){17, 30, 12, 3});
    int tallest = 0;
    for (int tick = 0; tick < 80; tick++) {
        world_step(world, 1);
        tallest = max_int(tallest, bounds_of(world, "block").height);
    }
    ck_assert_int_ge(tallest, 11);
    settle(world, 400);
    ck_assert_int_eq(bounds_of(world, "block").y, 0);
    world_free(world);
}

TEST(blocks_stack_sleep_and_fall_when_their_support_goes) {
    World *world = empty_world(30, 60, 1);
    fill(world, "stone", (Rect){5, 0, 20, 10});
    for (int i = 0; i < 8; i++) fill(world, "block", (Rect){10, 11 + 4 * i, 10, 3});
    settle(world, 400);
    ck_assert_int_eq(bounds_of(world, "block").y, 10);
    ck_assert_int_eq(bounds_of(world, "block").height, 24);
    fill(world, "air", (Rect){0, 0, 30, 10});
    settle(world, 400);
    ck_assert_int_eq(bounds_of(world, "block").y, 0);
    ck_assert_int_eq(bounds_of(world, "block").height, 24);
    world_free(world);
}

TEST(a_block_lands_on_sand_and_follows_it_down) {
    World *world = empty_world(30, 40, 1);
    fill(world, "sand", (Rect){0, 0, 30, 15});
    fill(world, "block", (Rect){11, 25, 8, 4});
    settle(world, 400);
    ck_assert_int_ge(bounds_of(world, "block").y, 13);
    ck_assert_int_eq(cells_of(world, "sand"), 450);
    fill(world, "air", (Rect){0, 0, 30, 10});
    settle(world, 400);
    ck_assert_int_le(bounds_of(world, "block").y, 6);
    world_free(world);
}

TEST(a_box_is_not_held_up_by_its_own_sand) {
    World *world = empty_world(20, 40, 1);
    fill(world, "block", (Rect){5, 25, 10, 10});
    fill(world, "sand", (Rect){7, 27, 6, 6});
    settle(world, 400);
    ck_assert_int_eq(bounds_of(world, "block").y, 0);
    world_free(world);
}

TEST(sand_tips_a_seesaw) {
    World *world = empty_world(50, 30, 1);
    fill(world, "stone", (Rect){24, 0, 2, 5});
    fill(world, "block", (Rect){5, 5, 40, 2});
    settle(world, 100);
    fill(world, "sand", (Rect){8, 10, 4, 4});
    world_step(world, 70);
    ck_assert_int_gt(cells_in(world, "block", (Rect){0, 0, 15, 3}), 0);
    world_free(world);
}

static World *beam_on_piers(void) {
    World *world = empty_world(50, 30, 1);
    fill(world, "wall", (Rect){0, 0, 8, 15});
    fill(world, "wall", (Rect){42, 0, 8, 15});
    fill(world, "block", (Rect){5, 15, 40, 2});
    settle(world, 100);
    return world;
}

TEST(a_beam_cut_in_two_falls_as_two) {
    World *world = beam_on_piers();
    fill(world, "air", (Rect){24, 15, 2, 2});
    settle(world, 600);
    ck_assert_int_gt(cells_in(world, "block", (Rect){0, 0, 25, 5}), 4);
    ck_assert_int_gt(cells_in(world, "block", (Rect){25, 0, 25, 5}), 4);
    ck_assert_int_eq(cells_of(world, "block"), 76);
    world_free(world);
}

TEST(a_beam_burns_through_and_falls_burning) {
    World *world = beam_on_piers();
    fill(world, "torch", (Rect){24, 13, 2, 1});
    int fallen = 0;
    for (int tick = 0; tick < 2000 && !fallen; tick += 5) {
        world_step(world, 5);
        fallen = cells_in(world, "ember", (Rect){0, 0, 50, 8});
    }
    ck_assert_int_gt(fallen, 0);
    ck_assert_int_lt(cells_of(world, "block"), 80);
    world_free(world);
}

// Counts the pieces by taking away the floor's middle, which only a whole slab can span.
TEST_EACH(brick_cracks_in_a_long_fall_but_block_does_not, 3) {
    const char *material = _i == 2 ? "block" : "brick";
    World *world = empty_world(40, 120, 1);
    fill(world, "wall", (Rect){0, 0, 40, 20});
    fill(world, material, (Rect){5, _i == 0 ? 24 : 110, 30, 3});
    settle(world, 600);
    fill(world, "air", (Rect){8, 0, 24, 20});
    settle(world, 900);
    ck_assert_int_eq(bounds_of(world, material).y < 20, _i == 1);
    ck_assert_int_eq(cells_of(world, material), 90);
    world_free(world);
}

TEST_EACH(a_blast_throws_a_body_whether_or_not_it_has_set, 2) {
    World *world = empty_world(120, 60, 1);
    fill(world, "brick", (Rect){36, 0, 8, 8});
    fill(world, "c4", (Rect){26, 0, 5, 5});
    world_step(world, _i * 60);
    fill(world, "fire", (Rect){25, 0, 1, 2});
    world_step(world, 150);
    ck_assert_int_gt(cells_in(world, "brick", (Rect){50, 0, 70, 60}), 16);
    world_free(world);
}

TEST(a_belt_carries_a_block) {
    World *world = empty_world(80, 20, 1);
    fill(world, "conveyor", (Rect){0, 0, 80, 1});
    fill(world, "block", (Rect){5, 1, 6, 4});
    world_step(world, 200);
    ck_assert_int_gt(bounds_of(world, "block").x, 25);
    world_free(world);
}

TEST(a_ball_is_round_and_bounces_lower_each_time) {
    World *world = empty_world(21, 50, 1);
    fill(world, "ball", (Rect){7, 40, 7, 7});
    int peaks[3], found = 0, last = 40, rising = 0;
    for (int tick = 0; tick < 300 && found < 3; tick++) {
        world_step(world, 1);
        const int y = bounds_of(world, "ball").y;
        if (rising && y < last) peaks[found++] = last;
        if (y != last) rising = y > last && tick > 10;
        last = y;
    }
    ck_assert_int_eq(found, 3);
    ck_assert(peaks[0] > 15 && peaks[0] < 30 && peaks[1] < peaks[0] && peaks[2] < peaks[1]);
    settle(world, 600);
    const Rect ball = bounds_of(world, "ball");
    ck_assert_int_eq(world_get(world, ball.x, ball.y).kind, KIND_AIR);
    world_free(world);
}

TEST(a_dab_of_the_smallest_brush_is_not_lopsided) {
    World *world = PICTURE(".000.", //
                           ".000.", //
                           ".....");
    settle(world, 300);
    ASSERT_PICTURE(world, ".....", //
                   ".000.",        //
                   ".000.");
    world_free(world);
}

TEST_EACH(a_ball_rolls_down_a_slope_where_a_block_stays, 3) {
    const int size = 1 + 2 * _i;
    World *world = empty_world(120, 40, 1);
    for (int x = 0; x < 60; x++) fill(world, "stone", (Rect){x, 0, 1, 15 - x / 4});
    fill(world, "block", (Rect){1, 15, 6, 2});
    fill(world, "ball", (Rect){12, 13, size, size});
    settle(world, 1500);
    ck_assert_int_gt(bounds_of(world, "ball").x, 62);
    ck_assert_int_lt(bounds_of(world, "block").x, 5);
    world_free(world);
}

TEST(a_body_leaves_by_an_open_edge) {
    World *world = empty_world(20, 20, 1);
    world_set_edges(world, EDGES_OPEN);
    fill(world, "block", (Rect){5, 5, 6, 9});
    settle(world, 100);
    ck_assert_int_eq(cells_of(world, "block"), 0);
    world_free(world);
}

TEST(a_body_is_one_across_a_wrapped_edge) {
    World *world = PICTURE("[[[.....[[[", //
                           "#.........#", //
                           "#.........#");
    world_set_edges(world, EDGES_WRAP);
    settle(world, 100);
    ck_assert_int_eq(cells_in(world, "block", (Rect){0, 2, 11, 1}), 6);
    world_free(world);
}

TEST(a_resize_moves_bodies_with_their_cells_and_cuts_them) {
    World *world = empty_world(30, 30, 1);
    fill(world, "block", (Rect){10, 20, 10, 4});
    world_step(world, 10);
    ck_assert(world_resize(world, 20, 30, 5));
    assert_one_result(world, 100);
    ck_assert_int_eq(cells_of(world, "block"), 20);
    ck_assert_int_eq(cells_in(world, "block", (Rect){15, 0, 5, 4}), 20);
    world_free(world);
}

// A convex outline has one run of cells in each row and column.
static int count_notches(const World *world) {
    const Rect box = bounds_of(world, "block");
    const Kind block = kind_named("block");
    int runs = 0;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (world_get(world, x, y).kind == block)
                runs += (world_get(world, x - 1, y).kind != block) +
                        (world_get(world, x, y - 1).kind != block);
    return runs - box.width - box.height;
}

TEST_EACH(a_tilted_block_has_a_clean_outline, 6) {
    const int width = 5 + 5 * _i, height = 4 + _i * _i / 2;
    World *world = empty_world(80, 90, 1);
    fill(world, "wall", (Rect){40, 0, 1, 60});
    fill(world, "block", (Rect){_i % 2 ? 39 : 42 - width, 62, width, height});
    int notches = 0;
    for (int tick = 0; tick < 150; tick++) {
        world_step(world, 1);
        notches += count_notches(world);
    }
    ck_assert_int_lt(bounds_of(world, "block").y, 30);
    // A few remain where the ground takes the place of a cell. Shears alone leave some in most
    // ticks.
    ck_assert_int_le(notches, width);
    world_free(world);
}
