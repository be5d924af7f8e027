// Trapped gas against liquid.
#include "core/liquid/network.h"
#include "support/stage.h"

static const Rect bell_inside = {7, 4, 10, 12};

// The mouth of the bell is so many cells under water.
static Stage bell(int number, int depth) {
    const int scale = 1 + number / 2;
    const Stage stage = stage_new(20, 10 + max_int(depth / scale, 14), number);
    fill(stage.world, "water", (Rect){0, 0, 20 * scale, 4 * scale + max_int(depth, 14 * scale)});
    stage_fill(&stage, "glass", (Rect){6, 4, 12, 13});
    stage_fill(&stage, "air", bell_inside);
    settle(stage.world, 2000);
    return stage;
}

static int percent_of_air(const Stage *stage) {
    const int cells = bell_inside.width * bell_inside.height * stage->scale * stage->scale;
    return 100 * stage_cells(stage, "air", bell_inside) / cells;
}

TEST_EACH(a_bell_keeps_its_air_and_less_of_it_deeper_down, STAGES) {
    const Stage shallow = bell(_i, 25), deep = bell(_i, 150);
    ck_assert_int_ge(percent_of_air(&shallow), 60);
    ck_assert_int_le(percent_of_air(&deep), percent_of_air(&shallow) - 20);
    ck_assert_int_ge(percent_of_air(&deep), 25);
    world_free(shallow.world);
    world_free(deep.world);
}

TEST_EACH(a_bell_that_is_holed_at_the_top_fills, STAGES) {
    const Stage stage = bell(_i, 25 * (1 + _i / 2));
    const int64_t water = amount_of(stage.world, "water");
    stage_paint(&stage, "air", (Rect){11, 16, 1, 1});
    assert_one_result(stage.world, 20);
    settle(stage.world, 4000);
    ck_assert_int_le(percent_of_air(&stage), 10);
    ck_assert_int_eq(amount_of(stage.world, "water"), water);
    world_free(stage.world);
}

static const Rect tank_inside = {3, 13, 10, 10};

// A full tank with walls one cell thick, and a hole in its side or its floor.
static Stage tank(int number, int hole) {
    const Stage stage = stage_new(60, 26, number % STAGES);
    const Rect in = stage_area(&stage, tank_inside);
    fill(stage.world, "wall", (Rect){in.x - 1, in.y - 1, in.width + 2, in.height + 2});
    fill(stage.world, "water", in);
    const Rect side = {stage.mirrored ? in.x - 1 : in.x + in.width, in.y, 1, hole};
    fill(stage.world, "air", number < STAGES ? side : (Rect){in.x + 3, in.y - 1, hole, 1});
    return stage;
}

static int percent_full(const Stage *stage) {
    const Rect in = stage_area(stage, tank_inside);
    return (int)(100LL * amount_in(stage->world, "water", in) / AMOUNT_FULL /
                 (in.width * in.height));
}

TEST_EACH(a_full_tank_with_a_small_hole_holds_until_air_is_let_in, 2 * STAGES) {
    const Stage stage = tank(_i, 1);
    assert_one_result(stage.world, 20);
    settle(stage.world, 1500);
    ck_assert_int_ge(percent_full(&stage), 90);
    stage_paint(&stage, "air", (Rect){9, 23, 1, 1});
    world_step(stage.world, 400 * stage.scale * stage.scale);
    ck_assert_int_le(percent_full(&stage), 20);
    world_free(stage.world);
}

TEST(a_plug_that_mercury_sinks_through_does_not_stay_solid) {
    World *world = PICTURE("#.#", "#.#", "#~#");
    world_step(world, 1);
    fill(world, "mercury", (Rect){1, 1, 1, 1});
    for (int tick = 0; tick < 30; tick++) {
        ck_assert(LIST_ADD(world->liquid->plugs, (Point){1, 0}));
        world_step(world, 1);
        ck_assert_int_eq(cell_phase(world, cell_at(world, 1, 1)), TRAIT_LIQUID);
    }
    world_free(world);
}

TEST_EACH(a_sealed_tank_glugs_out_of_a_wide_hole, 2 * STAGES) {
    const Stage stage = tank(_i, 3 + _i % STAGES / 2);
    world_step(stage.world, 800 * stage.scale * stage.scale);
    ck_assert_int_le(percent_full(&stage), 20);
    world_free(stage.world);
}

TEST_EACH(a_tank_with_air_in_it_leaks_only_until_that_sucks, 2 * STAGES) {
    const Stage stage = tank(_i, 1);
    stage_fill(&stage, "air", (Rect){3, 20, 10, 3});
    settle(stage.world, 2000);
    ck_assert_int_ge(percent_full(&stage), 50);
    world_free(stage.world);
}

// Rubble under a flood, which shuts air into nooks of every shape.
static World *flooded_rubble(uint64_t seed) {
    World *world = empty_world(40, 24, seed);
    fill(world, "water", (Rect){0, 12, 40, 10});
    for (int y = 0; y < 10; y++)
        for (int x = 4; x < 36; x++)
            if (random_below(&seed, 5) < 2) fill(world, "wall", (Rect){x, y, 1, 1});
    return world;
}

TEST_EACH(air_that_is_shut_in_by_a_flood_drives_no_flow_for_ever, 40) {
    World *world = flooded_rubble(_i);
    settle(world, 3000);
    world_free(world);
}

TEST(a_film_comes_to_rest_between_two_full_pits) {
    World *world = empty_world(21, 4, 1);
    fill(world, "wall", (Rect){0, 0, 21, 1});
    fill(world, "water", (Rect){9, 0, 1, 1});
    fill(world, "water", (Rect){11, 0, 2, 1});
    Cell film = world_get(world, 9, 0);
    film.amount = AMOUNT_FULL / 6 - 5;
    world_set(world, 11, 1, film);
    settle(world, 200);
    world_free(world);
}
