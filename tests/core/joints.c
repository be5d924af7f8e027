// Hinges, motors and springs.
#include "support/places.h"
#include "support/stage.h"

#include <stdlib.h>

// How often the body of block changes between wide and tall.
static int quarter_turns(World *world, int ticks) {
    int turns = 0;
    bool wide = true;
    for (int tick = 0; tick < ticks; tick++) {
        world_step(world, 1);
        const Rect box = bounds_of(world, "block");
        if (wide ? 2 * box.width > box.height : 2 * box.height > box.width) continue;
        wide = !wide;
        turns++;
    }
    return turns;
}

TEST_EACH(a_plank_on_a_hinge_is_a_seesaw, STAGES) {
    const Stage stage = stage_new(51, 30, _i);
    stage_fill(&stage, "block", (Rect){5, 6, 41, 2});
    stage_fill(&stage, "hinge", (Rect){25, 5, 1, 1});
    const Rect hinge = stage_bounds(&stage, "hinge");
    world_step(stage.world, 30);
    stage_fill(&stage, "brick", (Rect){8, 10, 3, 3});
    world_step(stage.world, 150);
    ck_assert_int_gt(stage_cells(&stage, "block", (Rect){0, 0, 15, 3}), 0);
    stage_fill(&stage, "brick", (Rect){37, 17, 6, 6});
    settle(stage.world, 1500);
    ck_assert_int_gt(stage_cells(&stage, "block", (Rect){36, 0, 15, 3}), 0);
    ck_assert_int_eq(stage_bounds(&stage, "hinge").y, hinge.y);
    world_free(stage.world);
}

// The dab is wider than the plank, and the plank has fallen, is falling, or is still to come.
TEST_EACH(a_dab_does_not_cut_a_plank_in_two, 3) {
    const Stage stage = stage_new(41, 50, 0);
    if (_i == 2) stage_paint(&stage, "hinge", (Rect){9, 38, 3, 4});
    stage_paint(&stage, "block", (Rect){5, 40, 30, 1});
    if (_i == 1) world_step(stage.world, 6);
    if (_i < 2) stage_paint(&stage, "hinge", (Rect){9, 38, 3, 4});
    settle(stage.world, 3000);
    const Rect plank = bounds_of(stage.world, "block");
    ck_assert_int_ge(plank.height, 29);
    ck_assert_int_le(plank.width, 5);
    ck_assert_int_eq(bounds_of(stage.world, "hinge").y, 38);
    world_free(stage.world);
}

TEST(a_hinge_frees_a_shape_of_wood_in_mid_air_but_not_a_post) {
    const Stage stage = stage_new(60, 50, 0);
    stage_paint(&stage, "wood", (Rect){25, 40, 20, 3});
    stage_paint(&stage, "stone", (Rect){55, 0, 3, 30});
    stage_paint(&stage, "hinge", (Rect){26, 41, 1, 1});
    stage_paint(&stage, "hinge", (Rect){56, 29, 1, 1});
    settle(stage.world, 3000);
    ck_assert_int_ge(bounds_of(stage.world, "wood").height, 19);
    ck_assert_int_gt(bounds_of(stage.world, "wood").y, 20);
    ck_assert_int_eq(cells_in(stage.world, "stone", (Rect){55, 0, 3, 30}), 89);
    world_free(stage.world);
}

TEST(a_bare_hinge_catches_what_lands_on_it_and_lets_go_when_erased) {
    World *world = empty_world(31, 40, 1);
    fill(world, "hinge", (Rect){15, 25, 1, 1});
    fill(world, "block", (Rect){12, 30, 16, 2});
    settle(world, 3000);
    ck_assert_int_gt(bounds_of(world, "block").y, 10);
    fill(world, "air", (Rect){15, 25, 1, 1});
    settle(world, 600);
    ck_assert_int_eq(bounds_of(world, "block").y, 0);
    world_free(world);
}

TEST_EACH(a_hinge_between_two_bodies_goes_with_them, STAGES) {
    const Stage stage = stage_new(60, 50, _i);
    stage_fill(&stage, "hinge", (Rect){29, 45, 1, 1});
    stage_fill(&stage, "block", (Rect){30, 45, 12, 1});
    stage_fill(&stage, "hinge", (Rect){42, 45, 1, 1});
    stage_fill(&stage, "brick", (Rect){43, 45, 12, 1});
    assert_one_result(stage.world, 60);
    settle(stage.world, 5000);
    const Rect lower = stage_bounds(&stage, "brick");
    ck_assert_int_le(abs(lower.y - 20 * stage.scale), 2);
    ck_assert_int_le(abs(lower.x - 29 * stage.scale), 3);
    world_free(stage.world);
}

TEST_EACH(a_motor_turns_once_in_three_seconds_and_never_sleeps, STAGES) {
    const Stage stage = stage_new(31, 31, _i);
    stage_paint(&stage, "block", (Rect){5, 14, 21, 3});
    stage_paint(&stage, "motor", (Rect){15, 15, 1, 1});
    world_step(stage.world, 20 + 22);
    // Clockwise, unless it faces left.
    ck_assert_int_gt(stage_cells(&stage, "block", (Rect){19, 0, 12, 12}), 0);
    ck_assert_int_le(abs(quarter_turns(stage.world, 1800) - 40), 1);
    world_free(stage.world);
}

TEST(a_motor_obeys_a_wire_and_can_be_reversed) {
    World *world = empty_world(40, 40, 1);
    fill(world, "block", (Rect){21, 20, 14, 1});
    fill(world, "motor", (Rect){20, 20, 1, 1});
    fill(world, "metal", (Rect){10, 20, 10, 1});
    settle(world, 300);
    ck_assert_int_eq(cells_in(world, "block", (Rect){21, 20, 14, 1}), 14);
    fill(world, "battery", (Rect){9, 20, 1, 1});
    world_step(world, 60);
    ck_assert_int_lt(bounds_of(world, "block").y, 9);
    world_operate(world, 20, 20);
    assert_one_result(world, 90);
    ck_assert_int_gt(bounds_of(world, "block").y, 19);
    fill(world, "air", (Rect){9, 20, 1, 1});
    settle(world, 600);
    world_free(world);
}

// The motors lie between the wheels and the cart, or are dabbed on the middles of the wheels.
TEST_EACH(a_cart_on_two_motors_climbs_a_slope, 2 * STAGES) {
    const Stage stage = stage_new(120, 50, _i % STAGES);
    const bool centred = _i >= STAGES;
    for (int x = 35 * stage.scale; x < 120 * stage.scale; x++)
        fill(stage.world, "stone",
             (Rect){stage.mirrored ? 120 * stage.scale - 1 - x : x, 0, 1,
                    (x - 35 * stage.scale) / 3});
    stage_paint(&stage, "block", (Rect){5, centred ? 5 : 6, 22, 2});
    for (int x = 6; x < 27; x += 15) {
        stage_paint(&stage, "ball", (Rect){x, 0, 5, 5});
        stage_paint(&stage, "motor", (Rect){x + 2, centred ? 2 : 5, 1, 1});
    }
    world_step(stage.world, 900);
    ck_assert_int_gt(stage_bounds(&stage, "ball").y, 7 * stage.scale);
    ck_assert_int_le(stage_bounds(&stage, "ball").width, 22 * stage.scale);
    ck_assert_int_gt(stage_bounds(&stage, "block").y, stage_bounds(&stage, "ball").y);
    world_free(stage.world);
}

// It hangs from the spring, or stands on it.
TEST_EACH(a_weight_on_a_spring_bobs_and_settles, 2 * STAGES) {
    const Stage stage = stage_new(21, 40, _i % STAGES);
    const bool hangs = _i < STAGES;
    stage_fill(&stage, "spring", (Rect){10, hangs ? 24 : 0, 1, 16});
    stage_fill(&stage, "block", (Rect){7, hangs ? 18 : 16, 7, 6});
    const int start = stage_bounds(&stage, "block").y;
    int last = start, way = -1, turns = 0;
    for (int tick = 0; tick < 240 * stage.scale; tick++) {
        world_step(stage.world, 1);
        const int y = stage_bounds(&stage, "block").y;
        if ((y - last) * way < 0) way = -way, turns++;
        last = y;
    }
    ck_assert_int_ge(turns, 4);
    settle(stage.world, 3000);
    const Rect weight = stage_bounds(&stage, "block");
    ck_assert_int_lt(weight.y, start);
    ck_assert_int_ge(weight.y, start - 8 * stage.scale);
    ck_assert_int_le(abs(weight.x - 7 * stage.scale), 1);
    world_free(stage.world);
}

TEST_EACH(a_wheel_turns_for_as_long_as_water_falls, STAGES) {
    const Stage stage = stage_new(41, 46, _i);
    stage_fill(&stage, "drain", (Rect){0, 0, 41, 1});
    stage_fill(&stage, "block", (Rect){6, 20, 29, 3});
    stage_fill(&stage, "block", (Rect){19, 7, 3, 29});
    stage_fill(&stage, "brick", (Rect){6, 21, 1, 1});
    stage_fill(&stage, "hinge", (Rect){20, 21, 1, 1});
    stage_fill(&stage, "clone", (Rect){27, 44, 4, 1});
    stage_fill(&stage, "water", (Rect){27, 45, 4, 1});
    world_step(stage.world, 300);
    // The brick marks an arm. It comes down through the stream, and up on the other side.
    int half_turns = 0;
    for (int tick = 0; tick < 1200; tick += 5) {
        world_step(stage.world, 5);
        half_turns += stage_cells(&stage, "brick", (Rect){half_turns % 2 ? 0 : 31, 0, 10, 46}) > 0;
    }
    ck_assert_int_ge(half_turns, 4);
    stage_fill(&stage, "air", (Rect){27, 44, 4, 1});
    settle(stage.world, 3000);
    world_free(stage.world);
}

// The rod must pass over the crank and its motor, and the slider has no play in its guide.
TEST_EACH(a_crank_drives_a_slider_to_and_fro, 2) {
    const Stage stage = stage_new(80, 46, _i);
    stage_paint(&stage, "wall", (Rect){39, 18, 40, 2});
    stage_paint(&stage, "wall", (Rect){39, 26, 40, 2});
    stage_paint(&stage, "block", (Rect){14, 22, 7, 2});
    stage_paint(&stage, "block", (Rect){22, 22, 26, 2});
    stage_paint(&stage, "brick", (Rect){49, 20, 8, 6});
    stage_paint(&stage, "hinge", (Rect){21, 22, 1, 2});
    stage_paint(&stage, "hinge", (Rect){48, 22, 1, 2});
    stage_paint(&stage, "motor", (Rect){14, 22, 1, 2});
    int strokes = 0;
    for (int tick = 0; tick < 600; tick++) {
        world_step(stage.world, 1);
        const int x = stage_bounds(&stage, "brick").x;
        strokes += strokes % 2 ? x >= 48 : x <= 37;
    }
    ck_assert_int_ge(strokes, 6);
    world_free(stage.world);
}

TEST(a_winch_winds_up_its_rope_and_stays_on_its_axle) {
    const Stage stage = stage_new(40, 46, 0);
    world_edit(stage.world, &(Edit){.x0 = 14,
                                    .y0 = 30,
                                    .x1 = 25,
                                    .y1 = 41,
                                    .size = 1,
                                    .shape = SHAPE_DISC,
                                    .kind = kind_named("block")});
    stage_paint(&stage, "rope", (Rect){26, 6, 1, 30});
    stage_paint(&stage, "brick", (Rect){23, 4, 7, 2});
    stage_paint(&stage, "motor", (Rect){19, 36, 1, 2});
    int highest = 0;
    for (int tick = 0; tick < 260; tick++) {
        world_step(stage.world, 1);
        const Rect drum = bounds_of(stage.world, "block"), load = bounds_of(stage.world, "brick");
        ck_assert_int_le(abs(2 * drum.y + drum.height - 72), 3);
        if (load.y > highest) highest = load.y;
    }
    ck_assert_int_ge(highest, 22);
    world_free(stage.world);
}

TEST(a_flood_of_hinge_pins_nothing) {
    World *world = empty_world(80, 60, 1);
    fill(world, "hinge", (Rect){0, 20, 80, 30});
    fill(world, "block", (Rect){30, 17, 10, 3});
    settle(world, 300);
    ck_assert_int_eq(bounds_of(world, "block").y, 0);
    ck_assert_int_eq(bounds_of(world, "hinge").y, 20);
    world_free(world);
}

TEST_EACH(joints_keep_the_laws, 10) {
    static const char *const parts[] = {"block", "ball", "hinge", "spring", "rope",
                                        "wood",  "sand", "motor", NULL};
    World *world = random_world(parts, 20 + _i);
    world_set_edges(world, _i % 2 ? EDGES_WRAP : EDGES_SOLID);
    Census before, after;
    world_census(world, &before);
    assert_one_result(world, 80);
    world_census(world, &after);
    for (int i = 0; parts[i]; i++)
        ck_assert_int_eq(after.cells[kind_named(parts[i])], before.cells[kind_named(parts[i])]);
    world_edit(world, &(Edit){.x1 = 200,
                              .y1 = 60,
                              .size = 1,
                              .shape = SHAPE_BLOCK,
                              .effect = EFFECT_REPLACE,
                              .target = kind_named("motor")});
    ck_assert(world_resize(world, world_width(world) * 3 / 4 + 1, world_height(world), -3));
    assert_one_result(world, 20);
    settle(world, 4000);
    world_free(world);
}
