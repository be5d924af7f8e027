// Law 6 for bodies: with no source of power they stop, and with one they do not.
#include "core/bodies/set.h"
#include "support/places.h"
#include "support/stage.h"

enum { ALLOWANCE = 1800 }; // idle ticks, in a world up to 200 wide

static const char *const joints[] = {"wall",  "water",  "water", "block",
                                     "hinge", "spring", "rope",  NULL};

TEST_EACH(random_joints_come_to_rest, 6) {
    static const char *const others[] = {"sand", "oil",  "stone", "wood",   "brick",
                                         "ball", "rope", "hinge", "spring", NULL};
    World *world = random_world(_i % 2 ? others : joints, 300 + _i);
    settle(world, 4000);
    world_free(world);
}

// A mat of springs that the solver would keep shaking.
TEST(a_tangle_runs_down) {
    World *world = random_world(joints, 12115);
    settle(world, 3000);
    world_free(world);
}

TEST_EACH(sleep_and_saves_do_not_show_as_bodies_run_down, 2) {
    World *world = random_world(joints, 12115 + _i);
    world_step(world, 30);
    world->bodies->energy.idle_ticks = ALLOWANCE - 20;
    assert_one_result(world, 100);
    world_free(world);
}

TEST(what_has_run_down_only_falls_until_there_is_an_edit) {
    World *world = empty_world(40, 40, 1);
    fill(world, "wall", (Rect){10, 0, 12, 20});
    fill(world, "brick", (Rect){10, 20, 12, 2});
    settle(world, 100);
    world->bodies->energy.idle_ticks = ALLOWANCE;
    fill(world, "air", (Rect){10, 18, 12, 2});
    fill(world, "air", (Rect){13, 0, 9, 18});
    settle(world, 100);
    ck_assert_int_eq(cells_in(world, "brick", (Rect){10, 18, 12, 2}), 24);
    world_edit(world, &(Edit){.x0 = 12, .y0 = 17, .x1 = 12, .y1 = 17, .size = 1});
    world_step(world, 20);
    ck_assert_int_ge(bounds_of(world, "brick").height, 6);
    world_free(world);
}

static void add_wheel(const Stage *stage, int y) {
    stage_fill(stage, "block", (Rect){6, y - 1, 29, 3});
    stage_fill(stage, "block", (Rect){19, y - 14, 3, 29});
    stage_fill(stage, "brick", (Rect){6, y, 1, 1});
    stage_fill(stage, "hinge", (Rect){20, y, 1, 1});
}

// The brick marks an arm, which is seen on one side and then on the other.
static int half_turns(const Stage *stage, int ticks) {
    int count = 0;
    for (int tick = 0; tick < ticks; tick += 5) {
        world_step(stage->world, 5);
        const Rect side = {count % 2 ? 0 : 31, 0, 10, world_height(stage->world)};
        count += stage_cells(stage, "brick", side) > 0;
    }
    return count;
}

TEST_EACH(a_wheel_runs_for_as_long_as_its_tank_lasts, 2) {
    const Stage stage = stage_new(150, 130, _i);
    stage_fill(&stage, "wall", (Rect){0, 90, 150, 1});
    stage_fill(&stage, "air", (Rect){28, 90, 1, 1});
    stage_fill(&stage, "water", (Rect){0, 91, 150, 38});
    world_set_pressure(stage.world, false);
    add_wheel(&stage, 65);
    world_step(stage.world, 2000);
    ck_assert_int_ge(half_turns(&stage, 600), 2);
    world_free(stage.world);
}

TEST_EACH(a_wheel_runs_for_good_on_a_stream_or_a_motor, 2) {
    const Stage stage = stage_new(41, 46, 0);
    add_wheel(&stage, 21);
    if (_i) {
        stage_fill(&stage, "motor", (Rect){20, 21, 1, 1});
    } else {
        stage_fill(&stage, "drain", (Rect){0, 0, 41, 1});
        stage_fill(&stage, "clone", (Rect){27, 44, 4, 1});
        stage_fill(&stage, "water", (Rect){27, 45, 4, 1});
    }
    world_step(stage.world, 4000);
    ck_assert_int_ge(half_turns(&stage, 1200), 4);
    world_free(stage.world);
}

// One block is kept from resting, as a cell of rope is by a tie under strain.
TEST(an_island_that_goes_nowhere_sleeps_even_beside_a_source) {
    World *world = PICTURE("C..........", //
                           "...........", //
                           "...........", //
                           "...[[.[[...");
    world_step(world, 4);
    int ticks = 0;
    for (Body *knot = body_of(world, 1); !knot->sleep.asleep && ticks < 2 * OVERDUE_TICKS;
         ticks++) {
        knot->sleep.still_ticks = knot->sleep.awake_ticks = 0;
        world_step(world, 1);
    }
    ck_assert_int_gt(ticks, ALLOWANCE);
    ck_assert_int_le(ticks, OVERDUE_TICKS);
    world_free(world);
}
