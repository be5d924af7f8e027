// Worlds with more bodies than the solver has time for.
#include "core/bodies/push.h"
#include "core/bodies/set.h"
#include "core/bodies/sleep.h"
#include "core/gas/gas.h"
#include "core/gas/pocket.h"
#include "support/picture.h"
#include "support/places.h"

enum { WIDTH = 160, HEIGHT = 100, SIDE = 2, PITCH = 3 };

// Squares that do not touch.
static void fill_lattice(World *world, const char *material, Rect area) {
    for (int y = area.y; y + SIDE <= area.y + area.height; y += PITCH)
        for (int x = area.x + y % 2; x + SIDE <= area.x + area.width; x += PITCH)
            fill(world, material, (Rect){x, y, SIDE, SIDE});
}

static World *scatter(const char *const materials[2], int percent, uint64_t seed) {
    World *world = empty_world(WIDTH, HEIGHT, seed);
    for (int y = 8; y < HEIGHT - 1; y++)
        for (int x = 1; x < WIDTH - 1; x++) {
            const int pick = random_below(&seed, 100) / percent;
            if (pick < 2) fill(world, materials[pick], (Rect){x, y, 1, 1});
        }
    return world;
}

static int count_crowd(const World *world) {
    int count = 0;
    for (int index = 1; index < world->bodies->all.count; index++)
        count += body_of(world, index)->crowd.state != CROWD_NONE;
    return count;
}

static const char *const mixtures[][2] = {
    {"block", "ball"}, {"rope", "brick"}, {"spring", "block"}, {"ball", "motor"}};

TEST_EACH(a_crowd_keeps_its_cells_and_has_one_result, 4) {
    World *world = scatter(mixtures[_i], 18, _i);
    fill(world, _i % 2 ? "water" : "sand", (Rect){0, 0, WIDTH / 2, 4});
    world_set_edges(world, (Edges)(_i % 3));
    const int64_t cells = cells_of(world, mixtures[_i][0]), water = amount_of(world, "water");
    world_step(world, 14);
    ck_assert_int_gt(count_crowd(world), 100);
    ck_assert_int_lt(world->bodies->awake.count, 3000);
    assert_one_result(world, 16);
    if (world_edges(world) == EDGES_OPEN) {
        ck_assert_int_lt(cells_of(world, mixtures[_i][0]), cells);
    } else {
        ck_assert_int_eq(cells_of(world, mixtures[_i][0]), cells);
        ck_assert_int_eq(amount_of(world, "water"), water);
    }
    world_free(world);
}

// More than are made in one tick. Each rope hangs from a block, which is made after it or before.
TEST(thousands_of_new_bodies_are_made_over_a_few_ticks_and_tied) {
    World *world = empty_world(WIDTH, HEIGHT, 1);
    for (int y = 0; y < HEIGHT; y += 5)
        for (int x = 0; x < WIDTH; x += 2) {
            fill(world, "rope", (Rect){x, y + 1, 1, 2});
            fill(world, "block", (Rect){x, y + 3, 1, 1});
        }
    const int ropes = WIDTH / 2 * HEIGHT / 5;
    assert_one_result(world, 8);
    ck_assert_int_eq(world->bodies->all.count, 1 + 3 * ropes);
    ck_assert_int_ge(world->bodies->ties.count, 2 * ropes);
    world_free(world);
}

// It lies on a shelf one cell thick, until that is taken away.
TEST(a_crowd_falls_as_fast_as_one_body_and_rests_with_nothing_in_mid_air) {
    World *world = empty_world(2 * WIDTH, HEIGHT + 60, 1), *alone = empty_world(8, HEIGHT + 60, 1);
    fill(world, "wall", (Rect){0, 20, 2 * WIDTH, 1});
    fill_lattice(world, "block", (Rect){0, 60, 2 * WIDTH, 72});
    fill(alone, "block", (Rect){3, 60, SIDE, SIDE});
    world_step(world, 32);
    world_step(alone, 32);
    ck_assert_int_gt(count_crowd(world), 2000);
    ck_assert_int_le(abs(bounds_of(world, "block").y - bounds_of(alone, "block").y), 2);
    settle(world, 1500);
    ck_assert_int_eq(bounds_of(world, "block").y, 21);
    fill(world, "block", (Rect){0, 20, 2 * WIDTH, 1});
    fill(world, "air", (Rect){0, 20, 2 * WIDTH, 1});
    settle(world, 1500);
    ck_assert_int_lt(bounds_of(world, "block").height, 52);
    fill(world, "block", (Rect){0, 0, 2 * WIDTH, 1});
    ck_assert_int_eq(pieces_of(world, "block"), 1);
    world_free(world);
    world_free(alone);
}

TEST(closed_boxes_in_a_crowd_keep_their_loads) {
    World *world = empty_world(2 * WIDTH, HEIGHT, 1);
    for (int y = 10; y < HEIGHT - 5; y += 7)
        for (int x = y % 3; x < 2 * WIDTH - 5; x += 7) {
            fill(world, "block", (Rect){x, y, 5, 5});
            fill(world, "sand", (Rect){x + 1, y + 1, 3, 3});
        }
    world_step(world, 10);
    ck_assert_int_gt(count_crowd(world), 300);
    world_step(world, 70);
    // A flood of the air outside would reach any grain that had got out.
    world_edit(world, &(Edit){.shape = SHAPE_FLOOD,
                              .y0 = HEIGHT - 1,
                              .y1 = HEIGHT - 1,
                              .size = 1,
                              .kind = kind_named("wall")});
    ck_assert_int_gt(cells_of(world, "wall"), 2 * WIDTH * 20);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < 2 * WIDTH; x++)
            if (world_get(world, x, y).kind == kind_named("sand"))
                ck_assert_int_eq(cells_in(world, "wall", (Rect){x - 1, y, 3, 1}) +
                                     cells_in(world, "wall", (Rect){x, y - 1, 1, 3}),
                                 0);
    world_free(world);
}

TEST(a_machine_turns_beside_a_crowd_as_it_would_alone) {
    Rect arms[2];
    for (int crowded = 0; crowded < 2; crowded++) {
        World *world = empty_world(2 * WIDTH + 40, HEIGHT, 1);
        fill(world, "brick", (Rect){20, 49, 14, 3});
        fill(world, "motor", (Rect){21, 50, 1, 1});
        fill(world, "wall", (Rect){39, 0, 1, HEIGHT});
        world_step(world, 10);
        if (crowded) fill_lattice(world, "block", (Rect){40, 10, 2 * WIDTH, HEIGHT - 10});
        world_step(world, 80);
        ck_assert_int_eq(count_crowd(world) > 1000, crowded);
        arms[crowded] = bounds_of(world, "brick");
        world_free(world);
    }
    ck_assert_int_lt(arms[0].x, 15);
    ck_assert_mem_eq(&arms[0], &arms[1], sizeof *arms);
}

// In the crowd it would be stiff, and could stand on its end.
TEST(eight_strokes_of_rope_across_a_wide_screen_stay_limp) {
    enum { LENGTH = 190, STEPS = 18 };
    World *world = empty_world(LENGTH + 10, 118, 1);
    for (int step = 0; step < 8 * STEPS; step++) {
        const int x = 4 + LENGTH * (step % STEPS) / STEPS, y = 112 - step / STEPS * 6;
        world_edit(world, &(Edit){.x0 = x,
                                  .x1 = x + LENGTH / STEPS + 1,
                                  .y0 = y,
                                  .y1 = y,
                                  .size = 1,
                                  .tall = true,
                                  .kind = kind_named("rope")});
        world_step(world, 1);
    }
    for (int tick = 0; tick < 90; tick++) {
        world_step(world, 1);
        ck_assert_int_eq(count_crowd(world), 0);
    }
    ck_assert_int_lt(bounds_of(world, "rope").height, 45);
    world_free(world);
}

TEST(a_flood_of_motors_comes_to_rest) {
    World *world = empty_world(80, 40, 1);
    fill(world, "motor", (Rect){0, 0, 80, 40});
    settle(world, 60);
    world_free(world);
}

TEST(a_shot_sinks_into_a_crowd_that_has_come_to_rest) {
    World *world = empty_world(2 * WIDTH, 2 * HEIGHT, 1);
    fill_lattice(world, "block", (Rect){0, 0, 2 * WIDTH, 72});
    settle(world, 1500);
    ck_assert_int_gt(count_crowd(world), 1000);
    const uint64_t before = (uint64_t)cells_in(world, "block", (Rect){WIDTH - 4, 30, 8, 40});
    fill(world, "cannonball", (Rect){WIDTH - 5, 2 * HEIGHT - 12, 10, 10});
    settle(world, 1500);
    ck_assert_uint_lt(cells_in(world, "block", (Rect){WIDTH - 4, 30, 8, 40}), before - 10);
    world_free(world);
}

// Each jaw has a grain in its mouth for its upper half to lie on, and is buried under a ball, so
// that it gets no turn.
TEST(what_a_body_of_the_crowd_carries_does_not_hold_it_up) {
    enum { WIDE = 4000, HIGH = 40 };
    World *world = empty_world(WIDE, HIGH, 1);
    for (int x = 0; x < WIDE; x += 4) {
        fill(world, "block", (Rect){x, 30, 3, 3});
        fill(world, "air", (Rect){x + 2, 31, 1, 1});
        fill(world, "sand", (Rect){x + 1, 31, 1, 1});
        fill(world, "ball", (Rect){x, 33, 1, 1});
    }
    world_step(world, 10);
    ck_assert_int_ge(count_crowd(world), 1000);
    world_step(world, 50);
    ck_assert_int_eq(cells_in(world, "block", (Rect){0, 10, WIDE, HIGH - 10}), 0);
    world_free(world);
}

// Stripes of rope and balls, all tied into one. The last to be made are tied to a crowd at rest.
TEST(no_tick_wakes_all_of_a_great_mass) {
    World *world = empty_world(WIDTH, HEIGHT, 1);
    for (int x = 0; x < WIDTH; x += 2)
        fill(world, x % 4 ? "cannonball" : "rope", (Rect){x, 0, 2, HEIGHT});
    for (int tick = 0; tick < 20; tick++) {
        world_step(world, 1);
        ck_assert_int_lt(world->bodies->awake.count, 3000);
    }
    ck_assert_int_gt(world->bodies->all.count, 9000);
    world_free(world);
}

// Each rope hangs from the roof, with a hinged block beside it.
TEST(joints_pass_to_the_pieces_of_hundreds_of_bodies_that_break_at_once) {
    enum { COUNT = 100, STEP = 8 };
    World *world = empty_world(COUNT * STEP, 30, 1);
    for (int x = 0; x < COUNT * STEP; x += STEP) {
        fill(world, "rope", (Rect){x + 1, 24, 1, 6});
        fill(world, "block", (Rect){x + 1, 18, 1, 6});
        fill(world, "brick", (Rect){x + 5, 18, 1, 8});
        fill(world, "hinge", (Rect){x + 5, 26, 1, 1});
    }
    world_step(world, 10);
    const int ties = world->bodies->ties.count;
    fill(world, "air", (Rect){0, 20, COUNT * STEP, 1});
    assert_one_result(world, 60);
    ck_assert_int_eq(world->bodies->ties.count, ties);
    ck_assert_int_eq(world->bodies->pins.count, COUNT);
    const Rect above = {0, 19, COUNT * STEP, 11};
    ck_assert_int_eq(cells_in(world, "block", above), 3 * COUNT);
    ck_assert_int_eq(cells_in(world, "brick", above), 5 * COUNT);
    world_free(world);
}

TEST(a_busy_world_leaves_the_solver_less) {
    int budgets[2];
    for (int wet = 0; wet < 2; wet++) {
        World *world = scatter((const char *const[]){"ball", wet ? "water" : "air"}, 33, 1);
        world_step(world, 12);
        budgets[wet] = world->bodies->budget;
        assert_one_result(world, 10);
        world_free(world);
    }
    ck_assert_int_lt(budgets[1], budgets[0]);
}

// A plug is held in the neck of a boiler, beside a heap that has put it in the crowd.
TEST_EACH(gas_presses_on_a_piston_of_the_crowd_but_not_on_rubble, 2) {
    const bool large = _i;
    const int bore = large ? 6 : 3;
    World *world = empty_world(2 * WIDTH + 20, HEIGHT, 1);
    fill(world, "wall", (Rect){0, 0, 20, HEIGHT - 10});
    fill(world, "air", (Rect){4, 1, bore + 2, 8});
    fill(world, "air", (Rect){5, 9, bore, HEIGHT - 19});
    fill(world, "wall", (Rect){5, 9, 1, 1});
    fill(world, "brick", (Rect){5, 10, bore, 3});
    fill(world, "wall", (Rect){5, 13, 1, 1});
    fill_lattice(world, "block", (Rect){20, 0, 2 * WIDTH, 60});
    world_step(world, 30);
    const int plug = bodies_owner(world, 5, 10);
    ck_assert_int_eq(body_of(world, plug)->crowd.state, CROWD_RESTING);
    fill(world, "heater", (Rect){4, 1, bore + 2, 1});
    fill(world, "water", (Rect){4, 2, bore + 2, 2});
    world_step(world, 60);
    const Body *body = body_of(world, plug);
    ck_assert_int_eq(body->crowd.state != CROWD_RESTING || body->sleep.pressure.y > 0, large);
    world_free(world);
}

TEST(gas_presses_on_pinned_bodies_of_the_crowd_after_a_save_too) {
    World *world = empty_world(200, 100, 1);
    fill(world, "wall", (Rect){0, 99, 200, 1});
    for (int y = 2; y < 96; y += 4)
        for (int x = 2; x < 196; x += 5) {
            fill(world, "block", (Rect){x, y, 3, 1});
            fill(world, "hinge", (Rect){x, y + 1, 1, 1});
        }
    world_step(world, 20);
    pocket_set_pressure(world, pocket_at(world, 0, 0), 2 * ATMOSPHERE);
    world_step(world, 1);
    World *reloaded = copy_world(world);
    world_step(world, 1);
    world_step(reloaded, 1);
    ck_assert_int_gt(count_crowd(world), 100);
    ck_assert_int_gt(gas_cells_pressed(world), 1000);
    ck_assert_int_eq(gas_cells_pressed(reloaded), gas_cells_pressed(world));
    world_free(reloaded);
    world_free(world);
}

TEST(a_crowd_at_rest_has_one_result_when_a_part_is_taken_away) {
    World *world = empty_world(2 * WIDTH, 40, 1);
    for (int x = 0; x < 2 * WIDTH; x += 2) {
        fill(world, "ball", (Rect){x, 1, 1, 30});
        fill(world, "wall", (Rect){x, 31, 1, 9});
        fill(world, "wall", (Rect){x + 1, 0, 1, 40});
    }
    fill(world, "wall", (Rect){0, 0, 2 * WIDTH, 1});
    settle(world, 1500);
    ck_assert_int_gt(count_crowd(world), 4000);
    fill(world, "air", (Rect){WIDTH, 0, 1, 1});
    assert_one_result(world, 30);
    ck_assert_int_eq(bounds_of(world, "ball").y, 0);
    world_free(world);
}

// A strained body's cell may lie far from its pose, and so on the rim of the box that it watches.
TEST(one_of_the_crowd_notices_a_change_beside_a_cell_that_has_strayed) {
    World *world = empty_world(9, 20, 1);
    fill(world, "wall", (Rect){4, 9, 1, 1});
    fill(world, "block", (Rect){4, 10, 1, 1});
    settle(world, 300);
    Body *body = body_of(world, 1);
    body->pose.at.y += to_fixed(6);
    body->crowd.state = CROWD_RESTING;
    body_fall_asleep(world, body);
    fill(world, "air", (Rect){4, 9, 1, 1});
    assert_one_result(world, 30);
    ck_assert_int_eq(cells_in(world, "block", (Rect){4, 10, 1, 1}), 0);
    world_free(world);
}

// Circuits keep a motor's state where other cells note that they will never be part of a body.
TEST(a_flood_of_motors_too_large_for_a_body_is_left_fixed_just_once) {
    World *world = empty_world(300, 220, 1);
    fill(world, "motor", (Rect){0, 0, 300, 220});
    world_step(world, 1);
    ck_assert(world_take_overflow(world));
    settle(world, 60);
    ck_assert(!world_take_overflow(world));
    world_free(world);
}

TEST(the_solver_follows_the_pins_of_a_crowd_that_falls_off_the_edge) {
    World *world = empty_world(40, 23, 1);
    world_set_edges(world, EDGES_OPEN);
    for (int x = 0; x < 40; x++)
        fill(world, (const char *[]){"heater", "ball", "motor"}[x % 3], (Rect){x, 0, 1, 23});
    assert_one_result(world, 80);
    ck_assert_int_lt(cells_of(world, "ball"), 13 * 23);
    world_free(world);
}

// The last to be made are erased, and a save does not keep their empty slots.
TEST(a_crowd_takes_the_same_turns_after_a_save) {
    World *world = empty_world(2 * WIDTH, HEIGHT, 1);
    fill_lattice(world, "block", (Rect){0, 0, 2 * WIDTH, 60});
    fill_lattice(world, "block", (Rect){0, HEIGHT - 3, WIDTH, 3});
    world_step(world, 7);
    fill(world, "air", (Rect){0, HEIGHT - 10, WIDTH, 10});
    world_step(world, 2);
    ck_assert_int_lt(bodies_slots_used(world->bodies), world->bodies->all.count);
    assert_one_result(world, 20);
    world_free(world);
}
