#include "support/picture.h"

#include <stdlib.h>

enum { RIGHT = 1, LEFT = -1, UP = 1, DOWN = -1 };

static const Hero *the_hero(const World *world) {
    const Hero *hero = world_hero(world, 0);
    ck_assert(hero);
    return hero;
}

static void add_hero(World *world, int x, int y) {
    fill(world, "hero", (Rect){x, y, 1, 1});
    world_find_heroes(world);
}

// A floor of wall, one cell thick, with a hero on it.
static World *stage(int width, int height, int x) {
    World *world = empty_world(width, height, 1);
    fill(world, "wall", (Rect){0, 0, width, 1});
    add_hero(world, x, 1);
    settle(world, 10);
    return world;
}

static void steer(World *world, HeroControls controls) {
    world_edit(world, &(Edit){.effect = EFFECT_STEER, .controls = controls});
}

static void hold(World *world, int x, int y, int ticks) {
    steer(world, (HeroControls){.x.way = x, .y.way = y, .jump = y > 0});
    world_step(world, ticks);
    steer(world, (HeroControls){0});
}

static void ticks_until_death(World *world, int least, int most) {
    const int deaths = the_hero(world)->deaths;
    int ticks = 0;
    for (; ticks <= most && the_hero(world)->deaths == deaths; ticks++) world_step(world, 1);
    ck_assert_msg(ticks >= least && ticks <= most, "it lived for %d ticks", ticks);
    ck_assert_int_eq(the_hero(world)->health, 0);
}

TEST(each_group_of_cells_becomes_one_hero_who_lands_and_rests) {
    World *world = PICTURE("; @ = hero",           //
                           "..............@@@...", //
                           "..............@@@...", //
                           "....................", //
                           "....................", //
                           "....................", //
                           "....................", //
                           "@...................", //
                           "####################");
    settle(world, 60);
    ck_assert_int_eq(cells_of(world, "hero"), 0);
    ck_assert(world_hero(world, 0)->x == 1 && world_hero(world, 0)->y == 1);
    ck_assert(world_hero(world, 1)->x == 15 && world_hero(world, 1)->y == 1);
    ck_assert(!world_hero(world, 2));
    world_free(world);
}

TEST_EACH(it_walks_twenty_cells_a_second_and_rests_against_a_wall, 2) {
    const int way = _i ? LEFT : RIGHT;
    World *world = stage(101, 10, 50);
    hold(world, way, 0, 120);
    settle(world, 5);
    ck_assert_int_eq(the_hero(world)->x, 50 + 40 * way);
    steer(world, (HeroControls){.x.way = way});
    settle(world, 60);
    ck_assert_int_eq(the_hero(world)->x, 50 + 49 * way);
    world_free(world);
}

TEST_EACH(it_steps_up_two_cells_but_not_three, 6) {
    const int ledge = 1 + _i % 3;
    World *world = stage(41, 12, 20);
    fill(world, "stone", (Rect){_i < 3 ? 28 : 0, 1, 13, ledge});
    hold(world, _i < 3 ? RIGHT : LEFT, 0, 50);
    ck_assert_int_eq(the_hero(world)->y, ledge <= 2 ? 1 + ledge : 1);
    world_free(world);
}

TEST_EACH(it_jumps_on_to_seven_cells_but_not_nine, 2) {
    World *world = stage(40, 30, 10);
    fill(world, "stone", (Rect){13, 1, 27, _i ? 9 : 7});
    steer(world, (HeroControls){.x.way = RIGHT, .jump = true});
    world_step(world, 50);
    ck_assert_int_eq(the_hero(world)->y, _i ? 1 : 8);
    world_free(world);
}

TEST(it_jumps_a_gap_of_ten_even_just_after_the_edge) {
    World *world = empty_world(60, 40, 1);
    fill(world, "stone", (Rect){0, 0, 20, 20});
    fill(world, "stone", (Rect){30, 0, 30, 20});
    add_hero(world, 10, 20);
    steer(world, (HeroControls){.x.way = RIGHT});
    while (the_hero(world)->pose != POSE_AIRBORNE) world_step(world, 1);
    steer(world, (HeroControls){.x.way = RIGHT, .jump = true});
    world_step(world, 50);
    ck_assert_int_eq(the_hero(world)->y, 20);
    world_free(world);
}

TEST(it_swims_across_a_pool_and_climbs_out_and_spills_nothing) {
    World *world = empty_world(60, 30, 1);
    fill(world, "stone", (Rect){0, 0, 60, 16});
    fill(world, "air", (Rect){15, 1, 30, 15});
    fill(world, "water", (Rect){15, 1, 30, 14});
    add_hero(world, 8, 16);
    hold(world, RIGHT, 0, 60);
    settle(world, 300);
    ck_assert_int_eq(the_hero(world)->pose, POSE_SWIMMING);
    ck_assert_int_eq(the_hero(world)->y, 12);
    hold(world, 0, DOWN, 90);
    ck_assert_int_eq(the_hero(world)->y, 1);
    hold(world, 0, UP, 50);
    hold(world, RIGHT, 0, 200);
    ck_assert(the_hero(world)->x > 45 && the_hero(world)->y == 16);
    ck_assert_int_eq(the_hero(world)->health, HERO_HEALTH);
    ck_assert_int_eq(amount_of(world, "water"), 30 * 14 * AMOUNT_FULL);
    world_free(world);
}

TEST(it_climbs_a_rope_hangs_there_and_steps_off_at_the_top) {
    World *world = stage(30, 50, 5);
    fill(world, "stone", (Rect){14, 1, 16, 30});
    fill(world, "rope", (Rect){11, 4, 1, 46});
    world_step(world, 100);
    hold(world, RIGHT, 0, 18);
    hold(world, 0, UP, 80);
    const int height = the_hero(world)->y;
    ck_assert_int_gt(height, 14);
    world_step(world, 100);
    ck_assert_int_le(abs(the_hero(world)->y - height), 2);
    hold(world, 0, UP, 75);
    hold(world, RIGHT, 0, 50);
    ck_assert(the_hero(world)->x > 14 && the_hero(world)->y == 31);
    world_free(world);
}

TEST(it_walks_over_a_rope_bridge) {
    World *world = empty_world(60, 40, 1);
    fill(world, "wall", (Rect){0, 0, 15, 25});
    fill(world, "wall", (Rect){45, 0, 15, 25});
    fill(world, "rope", (Rect){15, 24, 30, 1});
    add_hero(world, 8, 25);
    world_step(world, 200);
    hold(world, RIGHT, 0, 170);
    ck_assert(the_hero(world)->x > 46 && the_hero(world)->y == 25);
    world_free(world);
}

TEST(it_digs_down_and_along_through_dirt_but_not_stone) {
    World *world = empty_world(40, 30, 1);
    fill(world, "stone", (Rect){0, 0, 40, 20});
    fill(world, "dirt", (Rect){0, 5, 30, 15});
    add_hero(world, 10, 20);
    hold(world, 0, DOWN, 150);
    ck_assert_int_eq(the_hero(world)->y, 5);
    hold(world, RIGHT, DOWN, 200);
    ck_assert_int_eq(the_hero(world)->x, 28);
    ck_assert_int_eq(cells_of(world, "stone"), 40 * 20 - 30 * 15);
    world_free(world);
}

TEST(it_digs_through_sand_and_loses_none) {
    World *world = stage(60, 30, 5);
    fill(world, "wall", (Rect){20, 7, 12, 23});
    fill(world, "sand", (Rect){20, 1, 12, 6});
    settle(world, 300);
    hold(world, RIGHT, DOWN, 400);
    ck_assert_int_gt(the_hero(world)->x, 35);
    ck_assert_int_eq(cells_of(world, "sand"), 72);
    world_free(world);
}

TEST_EACH(it_pushes_a_crate, 2) {
    const int way = _i ? LEFT : RIGHT;
    World *world = stage(101, 20, 50);
    fill(world, "block", (Rect){50 + 10 * way - 3, 1, 7, 6});
    settle(world, 200);
    hold(world, way, 0, 200);
    ck_assert_int_gt((the_hero(world)->x - 50) * way, 20);
    ck_assert_int_eq(the_hero(world)->y, 1);
    ck_assert_int_eq(the_hero(world)->health, HERO_HEALTH);
    world_free(world);
}

TEST_EACH(it_rides_a_belt_or_a_crate_on_one, 2) {
    World *world = empty_world(120, 20, 1);
    fill(world, "conveyor", (Rect){0, 0, 120, 1});
    if (_i) fill(world, "block", (Rect){5, 1, 11, 3});
    add_hero(world, 10, _i ? 4 : 1);
    world_step(world, 150);
    ck_assert_int_gt(the_hero(world)->x, 40);
    ck_assert_int_eq(the_hero(world)->y, _i ? 4 : 1);
    world_free(world);
}

TEST(it_rises_on_a_raft_and_the_two_come_to_rest) {
    World *world = empty_world(30, 50, 1);
    fill(world, "block", (Rect){5, 0, 20, 4});
    add_hero(world, 15, 4);
    for (int i = 0; i < 100; i++) {
        fill(world, "water", (Rect){0, 30, 2, 2});
        world_step(world, 5);
    }
    settle(world, 5000);
    ck_assert_int_gt(the_hero(world)->y, 13);
    ck_assert_int_eq(the_hero(world)->pose, POSE_STANDING);
    world_free(world);
}

static bool lamp_is_lit(const World *world) {
    return world_get(world, world_width(world) - 1, 0).aux & AUX_ON;
}

TEST(it_works_a_switch_by_hand_or_by_walking_into_it_but_not_through_a_wall) {
    World *world = PICTURE("; @ = hero",         //
                           ".............Y....", //
                           "............./X...", //
                           ".............MX...", //
                           ".............MX...", //
                           ".@...........MX.@.", //
                           "XXXXXXXXXXXXXMMMMO");
    world_find_heroes(world);
    fill(world, "wall", (Rect){14, 5, 1, 1});
    ck_assert(!world_edit(world, &(Edit){.effect = EFFECT_STEER, .controls.use = true}));
    ck_assert(!world_edit(world, &(Edit){.effect = EFFECT_STEER, .hero = 1, .controls.use = true}));
    hold(world, RIGHT, 0, 90);
    ck_assert(lamp_is_lit(world));
    steer(world, (HeroControls){.use = true});
    settle(world, 60);
    ck_assert(!lamp_is_lit(world));
    world_free(world);
}

TEST(it_trips_a_sensor_that_it_stands_on) {
    World *world = stage(30, 10, 3);
    fill(world, "sensor", (Rect){10, 0, 1, 1});
    fill(world, "metal", (Rect){11, 0, 18, 1});
    fill(world, "lamp", (Rect){29, 0, 1, 1});
    hold(world, RIGHT, 0, 21);
    settle(world, 60);
    ck_assert(lamp_is_lit(world));
    hold(world, LEFT, 0, 21);
    settle(world, 60);
    ck_assert(!lamp_is_lit(world));
    world_free(world);
}

static const struct {
    const char *material;
    int least, most; // ticks
} deaths[] = {{"lava", 10, 40},   {"acid", 60, 150}, {"water", 480, 800},
              {"sand", 480, 800}, {"stone", 10, 30}, {"heater", 1, 30}};

TEST_EACH(it_dies_where_it_cannot_live_and_comes_back_at_its_start, COUNT_OF(deaths)) {
    World *world = stage(40, 9, 5);
    hold(world, RIGHT, 0, 75);
    fill(world, "wall", (Rect){20, 1, 1, 8});
    fill(world, deaths[_i].material, (Rect){21, 1, 19, 8});
    ticks_until_death(world, deaths[_i].least, deaths[_i].most);
    world_step(world, 62);
    ck_assert(the_hero(world)->x == 5 && the_hero(world)->health == HERO_HEALTH);
    world_free(world);
}

TEST(fire_sets_it_alight_and_water_puts_it_out) {
    World *world = stage(60, 20, 5);
    fill(world, "torch", (Rect){12, 0, 3, 1});
    fill(world, "wall", (Rect){24, 1, 1, 2});
    fill(world, "water", (Rect){25, 1, 35, 1});
    hold(world, RIGHT, 0, 45);
    ck_assert(the_hero(world)->burning && the_hero(world)->health < 95);
    hold(world, RIGHT, 0, 40);
    ck_assert(!the_hero(world)->burning && the_hero(world)->health > 50);
    world_free(world);
}

TEST(a_slow_pour_lifts_it_and_it_digs_out_of_a_fast_one) {
    World *world = stage(9, 60, 4);
    for (int i = 0; i < 90; i++) {
        fill(world, "sand", (Rect){i * 4 % 9, 30, 1, 1});
        world_step(world, 2);
    }
    settle(world, 200);
    ck_assert_int_ge(the_hero(world)->y, 10);
    fill(world, "sand", (Rect){0, 20, 9, 15});
    world_step(world, 100);
    ck_assert_int_lt(the_hero(world)->breath, HERO_BREATH);
    hold(world, 0, UP, 150);
    settle(world, 300);
    ck_assert(the_hero(world)->y >= 24 && the_hero(world)->health == HERO_HEALTH);
    world_free(world);
}

TEST_EACH(a_falling_slab_crushes_it_but_a_ball_does_not, 2) {
    World *world = stage(40, 40, 20);
    fill(world, _i ? "ball" : "brick", _i ? (Rect){19, 20, 3, 3} : (Rect){10, 20, 20, 6});
    world_step(world, 70);
    ck_assert_int_eq(the_hero(world)->health, _i ? HERO_HEALTH : 0);
    world_free(world);
}

TEST(a_blast_hurts_and_throws_it_unless_a_wall_is_between) {
    World *world = stage(120, 60, 66);
    add_hero(world, 52, 1);
    fill(world, "wall", (Rect){56, 1, 1, 40});
    fill(world, "gunpowder", (Rect){58, 1, 5, 3});
    fill(world, "fire", (Rect){57, 1, 1, 3});
    world_step(world, 100);
    ck_assert_int_gt(the_hero(world)->x, 74);
    ck_assert(the_hero(world)->health < 95 && the_hero(world)->deaths == 0);
    ck_assert(world_hero(world, 1)->x == 52 && world_hero(world, 1)->health == HERO_HEALTH);
    world_free(world);
}

TEST(it_stops_a_laser_and_is_burnt) {
    World *world = stage(40, 10, 20);
    fill(world, "laser", (Rect){0, 3, 1, 1});
    world_step(world, 60);
    ck_assert_int_eq(cells_in(world, "beam", (Rect){22, 0, 18, 10}), 0);
    ck_assert_int_lt(the_hero(world)->health, 90);
    world_free(world);
}

TEST(its_first_fall_is_free_and_a_later_long_one_hurts) {
    World *world = empty_world(30, 200, 1);
    fill(world, "stone", (Rect){0, 0, 10, 80});
    add_hero(world, 5, 190);
    settle(world, 200);
    ck_assert_int_eq(the_hero(world)->health, HERO_HEALTH);
    hold(world, RIGHT, 0, 100);
    ck_assert(the_hero(world)->health < 80 && the_hero(world)->health > 0);
    world_free(world);
}

TEST(it_crosses_a_wrapped_edge_and_dies_beyond_an_open_one) {
    World *world = stage(30, 10, 25);
    world_set_edges(world, EDGES_WRAP);
    hold(world, RIGHT, 0, 31);
    ck_assert_int_eq(the_hero(world)->x, 5);
    world_set_edges(world, EDGES_OPEN);
    steer(world, (HeroControls){.x = {LEFT, HERO_LATCHED}});
    ticks_until_death(world, 10, 60);
    settle(world, 100);
    ck_assert_int_eq(the_hero(world)->x, 25);
    world_free(world);
}

// Where it is as the edges close: below the floor, over each side, and through the roof.
static const struct {
    int start_x, start_y, way, ticks;
} escapes[] = {{10, 0, 0, 12}, {1, 1, LEFT, 6}, {18, 1, RIGHT, 6}, {10, 18, 0, 0}};

static bool is_all_inside(const World *world, const Hero *hero) {
    return world_contains(world, hero->x - HERO_WIDTH / 2, hero->y) &&
           world_contains(world, hero->x + HERO_WIDTH / 2, hero->y + HERO_HEIGHT - 1);
}

TEST_EACH(an_edge_that_turns_solid_puts_it_back_inside, COUNT_OF(escapes)) {
    World *world = empty_world(20, 20, 1);
    world_set_edges(world, EDGES_OPEN);
    if (escapes[_i].start_y) fill(world, "wall", (Rect){0, 0, 20, 1});
    add_hero(world, escapes[_i].start_x, escapes[_i].start_y);
    hold(world, escapes[_i].way, 0, escapes[_i].ticks);
    ck_assert(the_hero(world)->health && !is_all_inside(world, the_hero(world)));
    world_set_edges(world, EDGES_SOLID);
    world_step(world, 1);
    ck_assert(is_all_inside(world, the_hero(world)));
    settle(world, 100);
    ck_assert(is_all_inside(world, the_hero(world)) && !the_hero(world)->deaths);
    world_free(world);
}

TEST(a_resize_that_cuts_through_it_puts_it_back_inside) {
    World *world = stage(20, 20, 10);
    ck_assert(world_resize(world, 10, 20, 0));
    settle(world, 100);
    ck_assert(is_all_inside(world, the_hero(world)) && !the_hero(world)->deaths);
    world_free(world);
}

TEST_EACH(what_it_throws_lands_at_the_cursor_and_passes_no_wall, 4) {
    const int aim = (_i % 2 ? -1 : 1) * (_i < 2 ? 15 : 35);
    World *world = stage(101, 40, 50);
    const Edit throw = {.effect = EFFECT_THROW, .kind = kind_named("mud"), .size = 1, .x1 = aim};
    for (int i = 0; i < 20; i++) world_edit(world, &throw), world_step(world, 2);
    settle(world, 500);
    ck_assert_int_ge(cells_in(world, "mud", (Rect){50 + aim - 7, 0, 15, 40}), 14);
    fill(world, "wall", (Rect){_i % 2 ? 48 : 52, 0, 1, 40});
    ck_assert(!world_edit(world, &throw));
    world_free(world);
}

TEST(it_lays_a_bridge_of_a_solid_and_walks_over) {
    World *world = empty_world(50, 30, 1);
    fill(world, "wall", (Rect){0, 0, 12, 15});
    fill(world, "wall", (Rect){25, 0, 25, 15});
    add_hero(world, 10, 15);
    const Edit throw = {.effect = EFFECT_THROW, .kind = kind_named("wood"), .size = 4, .x1 = 16};
    while (world_edit(world, &throw)) world_step(world, 1);
    hold(world, RIGHT, 0, 90);
    ck_assert(the_hero(world)->x > 30 && the_hero(world)->y == 15);
    world_free(world);
}

static HeroControls random_controls(uint64_t *rng) {
    const int x = random_below(rng, 3) - 1, y = random_below(rng, 3) - 1;
    const int ticks = random_below(rng, 3) * 10 - 1;
    return (HeroControls){{x, ticks}, {y, ticks}, y > 0, random_below(rng, 4) == 0};
}

TEST_EACH(heroes_keep_the_laws_whatever_they_do, 12) {
    World *world = random_world(ROWS("sand", "water", "stone", "block", "rope", "ball", "oil",
                                     "conveyor", "sensor", "switch", "air"),
                                _i);
    world_set_edges(world, _i % 2 ? EDGES_WRAP : EDGES_SOLID);
    uint64_t rng = _i;
    for (int i = 0; i < 4; i++) {
        const int x = random_below(&rng, world_width(world));
        add_hero(world, x, random_below(&rng, world_height(world)));
    }
    const int64_t sand = cells_of(world, "sand"), water = amount_of(world, "water");
    for (int round = 0; round < 8; round++) {
        for (uint8_t hero = 0; hero < 4; hero++)
            world_edit(
                world,
                &(Edit){.effect = EFFECT_STEER, .hero = hero, .controls = random_controls(&rng)});
        assert_one_result(world, 20);
    }
    ck_assert_int_eq(cells_of(world, "sand"), sand);
    ck_assert_int_eq(amount_of(world, "water"), water);
    world_free(world);
}

TEST_EACH(nothing_takes_it_through_a_thin_diagonal_wall, 8) {
    World *world = empty_world(40, 40, _i);
    for (int i = 0; i < 40; i++) fill(world, "wall", (Rect){i, _i % 2 ? i : 39 - i, 1, 1});
    const bool above = _i / 2 % 2;
    add_hero(world, (_i % 2 ? !above : above) ? 32 : 7, above ? 30 : 0);
    uint64_t rng = _i;
    for (int tick = 0; tick < 1500; tick++) {
        const Hero *hero = the_hero(world);
        if (tick % 15 == 0) steer(world, random_controls(&rng));
        const Edit dab = {.kind =
                              kind_named(ROWS("block", "sand", "gunpowder", "fire")[tick / 50 % 4]),
                          .x0 = hero->x,
                          .y0 = hero->y + 2,
                          .x1 = hero->x,
                          .y1 = hero->y + 2,
                          .size = 2};
        if (tick % 50 == 0 && hero->health) world_edit(world, &dab);
        world_step(world, 1);
        ck_assert_int_eq(hero->y > (_i % 2 ? hero->x : 39 - hero->x), above);
    }
    world_free(world);
}
