// Bodies in liquid, and bodies with something in them.
#include "support/places.h"
#include "support/stage.h"

#include <stdlib.h>

static World *pool(void) {
    World *world = empty_world(60, 50, 1);
    fill(world, "water", (Rect){0, 0, 60, 20});
    return world;
}

TEST(a_block_splashes_and_floats_as_deep_as_its_density_says) {
    World *world = pool();
    fill(world, "block", (Rect){20, 38, 20, 10});
    world_step(world, 40);
    ck_assert_int_gt(bounds_of(world, "water").height, 26);
    settle(world, 1000);
    ck_assert_int_eq(amount_of(world, "water"), 1200 * AMOUNT_FULL);
    // Six of its ten rows are under, which raises the pool by two.
    ck_assert_int_le(abs(bounds_of(world, "block").y - 16), 1);
    world_free(world);
}

TEST(a_sunk_block_rises_and_a_brick_sinks) {
    World *world = pool();
    fill(world, "block", (Rect){10, 0, 10, 4});
    fill(world, "brick", (Rect){40, 22, 6, 6});
    settle(world, 1000);
    ck_assert_int_ge(bounds_of(world, "block").y, 16);
    ck_assert_int_eq(bounds_of(world, "brick").y, 0);
    ck_assert_int_eq(amount_of(world, "water"), 1160 * AMOUNT_FULL);
    world_free(world);
}

TEST(a_boat_of_brick_floats_and_stays_dry) {
    World *world = pool();
    fill(world, "brick", (Rect){15, 20, 30, 12});
    fill(world, "air", (Rect){16, 21, 28, 11});
    settle(world, 1500);
    const Rect boat = bounds_of(world, "brick");
    ck_assert_int_gt(boat.y, 12);
    ck_assert_int_eq(cells_in(world, "water", (Rect){boat.x + 2, boat.y + 2, 26, 9}), 0);
    world_free(world);
}

TEST(a_raft_follows_the_level_up_and_down) {
    World *world = pool();
    fill(world, "block", (Rect){25, 20, 12, 4});
    settle(world, 1000);
    for (int tick = 0; tick < 600; tick++) {
        fill(world, "water", (Rect){2, 45, 1, 1});
        world_step(world, 1);
    }
    settle(world, 1000);
    ck_assert_int_le(abs(bounds_of(world, "block").y + 3 - bounds_of(world, "water").height), 2);
    fill(world, "drain", (Rect){0, 0, 6, 1});
    world_step(world, 3000);
    ck_assert_int_le(bounds_of(world, "block").y, 1);
    world_free(world);
}

// As it tilts, it shuts some air in between itself, the floor and the wall.
TEST_EACH(a_raft_in_a_corner_floats_when_water_comes, 4) {
    const int length = _i < 2 ? 20 : 28;
    World *world = empty_world(70, 40, _i < 2 ? 259 : 335);
    fill(world, "block", (Rect){_i % 2 ? 0 : 70 - length, 0, length, 2});
    for (int tick = 0; tick < 900; tick++) {
        fill(world, "water", (Rect){_i % 2 ? 63 : 5, 35, 2, 1});
        world_step(world, 1);
    }
    settle(world, 2000);
    ck_assert_int_le(abs(bounds_of(world, "block").y + 2 - bounds_of(world, "water").height), 2);
    world_free(world);
}

TEST_EACH(a_body_as_wide_as_its_tank_floats_or_sinks_as_any_other, 2) {
    const char *material = _i ? "brick" : "block";
    World *world = empty_world(20, 30, 1);
    world_set_pressure(world, false); // or it is a piston, and rests on the air under it
    fill(world, "water", (Rect){0, 0, 20, 12});
    fill(world, material, (Rect){0, 18, 20, 5});
    settle(world, 1000);
    ck_assert_int_eq(bounds_of(world, material).y, _i ? 0 : 12);
    ck_assert_int_eq(amount_of(world, "water"), 240 * AMOUNT_FULL);
    world_free(world);
}

// The box lands on a slope, and is left tilted.
TEST_EACH(a_closed_box_keeps_what_is_in_it, 4) {
    const char *cargo = _i % 2 ? "sand" : "water";
    const int wall = 2 + _i / 2;
    World *world = empty_world(64, 46, 1);
    for (int x = 0; x < 64; x++) fill(world, "stone", (Rect){x, 0, 1, (64 - x) / 4});
    fill(world, "block", (Rect){14 - wall, 32 - wall, 16 + 2 * wall, 8 + 2 * wall});
    fill(world, "air", (Rect){14, 32, 16, 8});
    fill(world, cargo, (Rect){14, 32, 16, 5});
    settle(world, 1000);
    const Rect box = bounds_of(world, "block");
    const Rect within = {box.x + wall, box.y + wall, box.width - 2 * wall, box.height - 2 * wall};
    ck_assert_int_lt(box.y, 14);
    ck_assert_int_eq(amount_in(world, cargo, within), 80 * AMOUNT_FULL);
    world_free(world);
}

TEST_EACH(a_wall_one_cell_thick_has_no_gap_as_it_tumbles, 3) {
    World *world = empty_world(70, 70, 1);
    fill(world, "stone", (Rect){22 + 2 * _i, 0, 2, 45});
    fill(world, "block", (Rect){22, 46, 20, 12});
    fill(world, "air", (Rect){23, 47, 18, 11});
    for (int tick = 0; tick < 120; tick++) {
        world_step(world, 1);
        ck_assert_int_eq(pieces_of(world, "block"), 1);
    }
    ck_assert_int_lt(bounds_of(world, "block").y, 20);
    world_free(world);
}

static int amount_aboard(const World *world) {
    const Rect boat = bounds_of(world, "block");
    return amount_in(world, "water", (Rect){boat.x + 2, boat.y + 2, 28, 8});
}

// It throws its splash outward, and rides the waves that come back from the walls.
TEST_EACH(a_boat_that_is_dropped_is_not_swamped, 2) {
    const int width = _i ? 240 : 60, left = width / 2 - 16;
    World *world = empty_world(width, 50, 1);
    fill(world, "water", (Rect){0, 0, width, 20});
    fill(world, "block", (Rect){left, 32, 32, 10});
    fill(world, "air", (Rect){left + 2, 34, 28, 8});
    world_step(world, 50);
    ck_assert_int_lt(bounds_of(world, "block").y, 22);
    ck_assert_int_eq(amount_aboard(world), 0);
    settle(world, 3000);
    ck_assert_int_eq(amount_aboard(world), 0);
    world_free(world);
}

// The cells that cannot be reached from the top left corner without crossing the box.
static int amount_shut_in(const World *world, const char *cargo) {
    World *copy = copy_world(world);
    world_edit(copy, &(Edit){.x1 = world_width(copy) - 1,
                             .y1 = world_height(copy) - 1,
                             .size = 1,
                             .shape = SHAPE_BLOCK,
                             .effect = EFFECT_REPLACE,
                             .target = kind_named(cargo)});
    world_edit(
        copy,
        &(Edit){.y1 = world_height(copy) - 1, .shape = SHAPE_FLOOD, .kind = kind_named("wall")});
    int amount = 0;
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++)
            if (!world_get(copy, x, y).kind) amount += amount_in(world, cargo, (Rect){x, y, 1, 1});
    world_free(copy);
    return amount;
}

// It tips off a post, part full or quite full, and rolls down a slope.
TEST_EACH(a_box_with_walls_one_cell_thick_tumbles_and_loses_nothing, 4 * STAGES) {
    const char *cargo = _i / STAGES % 2 ? "sand" : "water";
    const Stage stage = stage_new(64, 56, _i % STAGES);
    stage_fill(&stage, "wall", (Rect){10, 0, 4, 34});
    for (int x = 14; x < 40; x++) stage_fill(&stage, "wall", (Rect){x, 0, 1, (40 - x) * 2 / 3});
    const Rect box = stage_area(&stage, (Rect){10, 38, 14, 10});
    const Rect inside = {box.x + 1, box.y + 1, box.width - 2, box.height - 2};
    const int depth = _i < 2 * STAGES ? inside.height * 2 / 3 : inside.height;
    fill(stage.world, "block", box);
    fill(stage.world, "air", inside);
    fill(stage.world, cargo, (Rect){inside.x, inside.y, inside.width, depth});
    world_step(stage.world, 400);
    ck_assert_int_lt(stage_bounds(&stage, "block").y, 24 * stage.scale);
    ck_assert_int_eq(amount_shut_in(stage.world, cargo), inside.width * depth * AMOUNT_FULL);
    world_free(stage.world);
}
