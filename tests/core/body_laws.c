// The laws, in worlds with bodies.
#include "core/bodies/hinge.h"
#include "core/bodies/set.h"
#include "support/picture.h"
#include "support/places.h"

#include <stdlib.h>
#include <string.h>

static const char *const inert[] = {"block", "brick", "rope",  "ball", "sand",
                                    "water", "oil",   "stone", NULL};

static void assert_census(const World *world, const Census *expected) {
    Census census;
    world_census(world, &census);
    for (int kind = 1; kind < world_materials(world)->count; kind++) {
        ck_assert_int_eq(census.amount[kind], expected->amount[kind]);
        if (world_materials(world)->of[kind].phase != PHASE_LIQUID)
            ck_assert_int_eq(census.cells[kind], expected->cells[kind]);
    }
}

TEST_EACH(nothing_is_lost_and_all_comes_to_rest, 6) {
    World *world = random_world(inert, 7 + _i);
    world_set_edges(world, _i % 2 ? EDGES_WRAP : EDGES_SOLID);
    Census census;
    world_census(world, &census);
    settle(world, 3000);
    assert_census(world, &census);
    world_free(world);
}
END_TEST

// A line one to three cells thick; a short one, unless it is of rope or stone.
static void scribble(World *world, uint64_t *state) {
    static const char *const names[] = {"rope", "rope", "block", "ball", "brick", "stone"};
    const int pick = random_below(state, 6), shortened = pick >= 2 && pick <= 4 ? 4 : 1;
    const int x = random_below(state, 100) - 10, y = 10 + random_below(state, 40);
    const int dx = (random_below(state, 100) - 10 - x) / shortened;
    const int dy = (10 + random_below(state, 40) - y) / shortened;
    for (int i = 0, thickness = 1 + random_below(state, 3); i < thickness; i++) {
        Edit edit = {.kind = kind_named(names[pick]), .x0 = x + i / 2, .y0 = y + i % 2, .size = 1};
        edit.x1 = edit.x0 + dx;
        edit.y1 = edit.y0 + dy;
        world_edit(world, &edit);
    }
}

// The first two leave tangles that the solver would keep swaying for ever.
TEST_EACH(scribbles_come_to_rest, 8) {
    uint64_t state = _i == 0 ? 1072 : 1113 + _i;
    const uint64_t seed = state;
    World *world = empty_world(80, 46, seed);
    if (seed % 3 == 0) fill(world, "water", (Rect){0, 0, 80, 5 + random_below(&state, 20)});
    for (int left = 2 + random_below(&state, 6); left > 0; left--) scribble(world, &state);
    if (seed % 4 == 0) fill(world, "sand", (Rect){30, 36, 15, 10});
    settle(world, 3000);
    world_free(world);
}

TEST_EACH(sleep_saves_and_kernels_do_not_show, 6) {
    static const char *const lively[] = {"block", "brick", "rope", "ball", "sand",
                                         "water", "c4",    "fire", NULL};
    World *world = random_world(_i % 2 ? lively : inert, 7 + _i);
    world_set_edges(world, (Edges)(_i % 3));
    assert_one_result(world, 120);
    // Again once some have fallen asleep, and their footing goes.
    world_step(world, 150);
    fill(world, "air", (Rect){0, 0, world_width(world) / 2, 3});
    assert_one_result(world, 50);
    world_free(world);
}
END_TEST

// Bodies fall at the top speed, and are blasted, onto a wall one cell thick.
TEST_EACH(walls_hold, 6) {
    enum { WIDTH = 60, HEIGHT = 220 };
    const int slope = _i % 3 - 1, middle = 35;
    World *world = empty_world(WIDTH, HEIGHT, _i);
    uint64_t state = _i;
    for (int i = 0; i < 24; i++)
        fill(world, inert[i % 6],
             (Rect){random_below(&state, WIDTH), 70 + random_below(&state, HEIGHT - 70),
                    1 + random_below(&state, 14), 1 + random_below(&state, 9)});
    for (int x = 0; x < WIDTH; x++)
        fill(world, "wall", (Rect){x, middle + slope * (x - WIDTH / 2), 1, 1});
    world_step(world, 110);
    fill(world, "c4", (Rect){WIDTH / 2 - 3, middle + 6, 6, 6});
    fill(world, "fire", (Rect){WIDTH / 2 - 3, middle + 12, 6, 1});
    world_step(world, 90);
    for (int x = 0; x < WIDTH; x++) {
        const int below = middle + slope * (x - WIDTH / 2);
        ck_assert_int_eq(cells_in(world, "air", (Rect){x, 0, 1, below}), below);
    }
    world_free(world);
}
END_TEST

TEST(no_side_is_favoured) {
    int64_t left = 0, right = 0;
    for (int seed = 0; seed < 10; seed++) {
        World *world = empty_world(80, 40, seed);
        for (int mirrored = 0; mirrored < 2; mirrored++) {
            fill(world, "stone", (Rect){mirrored ? 40 : 30, 0, 10, 10});
            fill(world, "block", (Rect){mirrored ? 47 : 23, 12 + seed, 10, 3});
        }
        settle(world, 600);
        const Rect both = bounds_of(world, "block");
        left += 40 - both.x;
        right += both.x + both.width - 40;
        world_free(world);
    }
    ck_assert_int_le(llabs(left - right) * 100, left + right);
}
END_TEST

// Whatever a damaged save holds, it is refused or it is safe to play.
TEST(a_damaged_state_is_refused_or_harmless) {
    World *world = PICTURE("#&&&&[[...00", //
                           ".....[[...00", //
                           "..]]........", //
                           "............", //
                           "~~~~~~::::::");
    world_step(world, 8);
    uint8_t good[2048], bad[sizeof good];
    const size_t size = world_export_state(world, good, sizeof good);
    ck_assert_uint_le(size, sizeof good);
    uint64_t state = 1;
    int refused = 0;
    for (size_t at = 0; at < size; at++) {
        World *copy = copy_world(world);
        ck_assert(world_import_state(copy, good, at, NULL) == STATE_DAMAGED);
        memcpy(bad, good, size);
        bad[at] = (uint8_t)random_below(&state, 256);
        if (world_import_state(copy, bad, size, NULL) == STATE_IMPORTED) {
            world_step(copy, 20);
            ck_assert_int_eq(cells_of(copy, "stone"), 1);
            world_free(copy_world(copy));
        } else {
            refused++;
        }
        world_free(copy);
    }
    ck_assert_int_gt(refused, 0);
    world_free(world);
}
END_TEST

static void move_far_at_times(Vec *place, uint64_t *state) {
    if (random_below(state, 8)) return;
    *(random_below(state, 2) ? &place->x : &place->y) = to_fixed(random_below(state, 16000) - 8000);
}

// As a damaged save may have them. The square of such a distance is too large for a Fixed.
TEST_EACH(bodies_and_pins_far_from_their_cells_lose_nothing, 12) {
    static const char *const joined[] = {"block", "rope",   "rope",  "ball",
                                         "hinge", "spring", "water", NULL};
    World *world = random_world(joined, 7 + _i);
    world_set_edges(world, _i % 2 ? EDGES_WRAP : EDGES_SOLID);
    ck_assert(world_step(world, 20));
    Census census;
    world_census(world, &census);
    uint64_t state = 1 + _i;
    EACH_BODY(world, index, body) {
        move_far_at_times(&body->pose.at, &state);
        move_far_at_times(&body->drawn.at, &state);
    }
    for (int i = 0; i < world->bodies->pins.count; i++) {
        move_far_at_times(&world->bodies->pins.items[i].at, &state);
        move_far_at_times(&world->bodies->pins.items[i].base_at, &state);
    }
    World *opened = copy_world(world);
    ck_assert(world_step(opened, 20));
    assert_census(opened, &census);
    world_free(opened);
    world_free(world);
}
END_TEST

TEST(past_the_most_bodies_cells_stay_where_they_are) {
    World *world = empty_world(400, 200, 1);
    for (int y = 0; y < 200; y += 2)
        for (int x = 0; x < 400; x += 2) fill(world, "block", (Rect){x, y, 1, 1});
    for (int y = 1; y < 200; y += 2) fill(world, "wall", (Rect){0, y, 400, 1});
    settle(world, 50);
    ck_assert_int_eq(cells_of(world, "block"), 20000);
    world_free(copy_world(world));
    world_free(world);
}
END_TEST

TEST_EACH(a_flood_too_large_to_move_is_ground, 3) {
    static const char *const floods[] = {"block", "rope", "ball"};
    World *world = empty_world(300, 260, 1);
    fill(world, floods[_i], (Rect){0, 10, 300, 240});
    settle(world, 5);
    ck_assert(world_take_overflow(world));
    fill(world, "brick", (Rect){20, 255, 4, 4});
    settle(world, 100);
    ck_assert_int_eq(bounds_of(world, floods[_i]).y, 10);
    ck_assert_int_eq(bounds_of(world, "brick").y, 250);
    ck_assert(!world_take_overflow(world));
    world_free(world);
}
END_TEST
