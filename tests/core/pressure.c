// Trapped gas against walls and bodies, and the wind that it makes.
#include "support/places.h"
#include "support/stage.h"

static int pressure_in(const Stage *stage, int x, int y) {
    const Rect cell = stage_area(stage, (Rect){x, y, 1, 1});
    return world_pressure(stage->world, cell.x, cell.y);
}

static void draw_box(const Stage *stage, const char *material, Rect box) {
    stage_fill(stage, material, box);
    stage_fill(stage, "air", (Rect){box.x + 1, box.y + 1, box.width - 2, box.height - 2});
}

// Its walls are one cell thick at every scale.
static Stage boiler(const char *material, int number) {
    const Stage stage = stage_new(40, 24, number);
    const Rect box = stage_area(&stage, (Rect){8, 0, 21, 15});
    fill(stage.world, material, box);
    fill(stage.world, "air", (Rect){box.x + 1, 1, box.width - 2, box.height - 2});
    fill(stage.world, "water", (Rect){box.x + 1, 1, box.width - 2, box.height - 2 - stage.scale});
    fill(stage.world, "heater", (Rect){box.x + 1, 1, box.width - 2, 1});
    return stage;
}

static int ticks_to_burst(const char *material, int number, int limit) {
    const Stage stage = boiler(material, number);
    const int64_t cells = cells_of(stage.world, material);
    int ticks = 0;
    for (; ticks < limit && cells_of(stage.world, material) == cells; ticks++)
        world_step(stage.world, 1);
    world_free(stage.world);
    return ticks;
}

TEST_EACH(a_boiler_of_glass_bursts_and_metal_lasts_longer_and_wall_holds, STAGES) {
    const int glass = ticks_to_burst("glass", _i, 400), metal = ticks_to_burst("metal", _i, 400);
    ck_assert_int_lt(glass, metal);
    ck_assert_int_lt(metal, 400);
    ck_assert_int_eq(ticks_to_burst("wall", _i, 400), 400);
}

// A boiler of wall, with a thin pipe of water that ends in glass. Another pane stands in the pipe.
TEST_EACH(liquid_passes_pressure_to_the_walls_that_it_wets, STAGES) {
    const Stage stage = stage_new(50, 24, _i);
    stage_fill(&stage, "wall", (Rect){0, 0, 40, 20});
    stage_fill(&stage, "air", (Rect){2, 14, 12, 1});
    stage_fill(&stage, "water", (Rect){2, 1, 12, 13});
    stage_fill(&stage, "water", (Rect){14, 1, 25, 3});
    stage_fill(&stage, "heater", (Rect){2, 6, 10, 1});
    const Rect end = {39, 1, 1, 3}, pane = {30, 2, 1, 1};
    stage_fill(&stage, "glass", end);
    stage_fill(&stage, "glass", pane);
    const int whole = stage_cells(&stage, "glass", end);
    for (int tick = 0; tick < 600 && stage_cells(&stage, "glass", end) == whole; tick++)
        world_step(stage.world, 1);
    ck_assert_int_lt(stage_cells(&stage, "glass", end), whole);
    ck_assert_int_eq(stage_cells(&stage, "glass", pane), stage.scale * stage.scale);
    world_free(stage.world);
}

TEST(a_bell_in_deep_water_does_not_burst_the_tank) {
    World *world = empty_world(30, 330, 1);
    fill(world, "glass", (Rect){2, 0, 26, 325});
    fill(world, "water", (Rect){3, 1, 24, 324});
    fill(world, "wall", (Rect){8, 6, 14, 30});
    fill(world, "air", (Rect){9, 6, 12, 29});
    const int64_t glass = cells_of(world, "glass");
    world_step(world, 500);
    ck_assert_int_gt(world_pressure(world, 15, 34), 2 * ATMOSPHERE);
    ck_assert_int_eq(cells_of(world, "glass"), glass);
    world_free(world);
}

static int most_water_thrown(int width, int depth, bool pressure, int seed) {
    World *world = empty_world(40, 2 * depth + 10, (uint64_t)seed);
    world_set_pressure(world, pressure);
    fill(world, "basalt", (Rect){0, 0, 40, depth + 1});
    fill(world, "water", (Rect){8, 1, width, depth});
    fill(world, "heater", (Rect){8, 0, width, 1});
    int most = 0;
    for (int tick = 0; tick < 90; tick += 3) {
        world_step(world, 3);
        int rising = 0;
        for (int i = 0; i < 40 * depth; i++) {
            const Cell cell = world_get(world, i % 40, depth + 4 + i / 40);
            rising += cell.kind == kind_named("water") && cell.vy > 1;
        }
        most = max_int(most, rising);
    }
    world_free(world);
    return most;
}

TEST_EACH(boiling_throws_water_out_of_a_shaft_but_not_out_of_a_pot, 6) {
    const int width = _i + 1, depth = 12 + 3 * _i;
    ck_assert_int_gt(most_water_thrown(width, depth, true, _i), width * depth / 4);
    ck_assert_int_lt(most_water_thrown(width, depth, false, _i), 4);
    ck_assert_int_lt(most_water_thrown(20, depth, true, _i), 4);
}

TEST_EACH(a_geyser_has_one_result_and_an_electrode_makes_none, 2) {
    World *world = empty_world(20, 40, 1);
    fill(world, "wall", (Rect){0, 0, 20, 20});
    fill(world, "water", (Rect){8, 1, 3, 17});
    fill(world, _i ? "electrode" : "heater", (Rect){8, 0, 3, 1});
    fill(world, "battery", (Rect){7, 0, 1, 1});
    for (int tick = 0; _i && tick < 300; tick++) {
        world_step(world, 1);
        ck_assert_int_eq(cells_in(world, "water", (Rect){0, 22, 20, 18}), 0);
    }
    ck_assert_int_eq(cells_of(world, "hydrogen") > 0, _i);
    assert_one_result(world, 100);
    world_free(world);
}

TEST(with_pressure_off_a_boiler_holds_and_a_save_remembers) {
    const Stage stage = boiler("glass", 0);
    const uint64_t hash = world_hash(stage.world);
    world_set_pressure(stage.world, false);
    ck_assert_uint_ne(world_hash(stage.world), hash);
    World *copy = copy_world(stage.world);
    ck_assert(!world_has_pressure(copy));
    world_step(copy, 200);
    ck_assert_int_eq(cells_of(copy, "glass"), cells_of(stage.world, "glass"));
    world_free(copy);
    world_free(stage.world);
}

TEST_EACH(steam_lifts_a_piston_which_sinks_as_it_cools, STAGES) {
    const Stage stage = stage_new(24, 46, _i);
    stage_fill(&stage, "wall", (Rect){2, 0, 20, 41});
    stage_fill(&stage, "air", (Rect){4, 0, 16, 41});
    stage_fill(&stage, "wall", (Rect){4, 11, 1, 1});
    stage_fill(&stage, "wall", (Rect){19, 11, 1, 1});
    stage_fill(&stage, "block", (Rect){4, 12, 16, 4});
    stage_fill(&stage, "water", (Rect){4, 1, 16, 8});
    stage_fill(&stage, "heater", (Rect){4, 0, 16, 1});
    int highest = 0;
    for (int tick = 0; tick < 200 * stage.scale; tick += 10) {
        world_step(stage.world, 10);
        highest = max_int(highest, stage_bounds(&stage, "block").y);
    }
    ck_assert_int_ge(highest, (12 + 15) * stage.scale);
    stage_paint(&stage, "wall", (Rect){4, 0, 16, 1});
    world_step(stage.world, 1500);
    ck_assert_int_le(stage_bounds(&stage, "block").y, 14 * stage.scale);
    world_free(stage.world);
}

TEST_EACH(a_piston_rests_on_the_air_under_it_until_that_is_let_out, STAGES) {
    const Stage stage = stage_new(20, 30, _i);
    stage_fill(&stage, "wall", (Rect){3, 0, 12, 28});
    stage_fill(&stage, "air", (Rect){4, 0, 10, 28});
    stage_fill(&stage, "brick", (Rect){4, 20, 10, 3});
    settle(stage.world, 1500);
    ck_assert_int_ge(stage_bounds(&stage, "brick").y, 15 * stage.scale);
    ck_assert_int_gt(pressure_in(&stage, 8, 2), ATMOSPHERE / 25);
    stage_paint(&stage, "air", (Rect){3, 0, 1, 1});
    settle(stage.world, 1500);
    ck_assert_int_le(stage_bounds(&stage, "brick").y, 1);
    world_free(stage.world);
}

TEST_EACH(the_flash_of_a_gun_does_not_light_its_shot, 30) {
    World *world = empty_world(30, 60, (uint64_t)_i);
    fill(world, "wall", (Rect){10, 0, 9, 18});
    fill(world, "air", (Rect){12, 2, 5, 16});
    fill(world, "gunpowder", (Rect){12, 2, 5, 5});
    fill(world, "ball", (Rect){12, 7, 4, 4});
    world_step(world, 30);
    fill(world, "fire", (Rect){14, 2, 1, 1});
    world_step(world, 80);
    ck_assert_int_eq(cells_of(world, "gunpowder"), 0);
    ck_assert_int_eq(cells_of(world, "ball"), 16);
    world_free(world);
}

TEST_EACH(gunpowder_throws_a_shot_whole_to_twice_the_length_of_its_barrel, 2 * STAGES) {
    const char *shot = _i < STAGES ? "ball" : "cannonball";
    const Stage stage = stage_new(60, 60, _i % STAGES);
    stage_fill(&stage, _i < STAGES ? "wall" : "metal", (Rect){24, 0, 9, 18});
    stage_fill(&stage, "air", (Rect){26, 2, 5, 16});
    stage_fill(&stage, "gunpowder", (Rect){26, 2, 5, 5});
    stage_fill(&stage, shot, (Rect){26, 7, 4, 4});
    world_step(stage.world, 30);
    const int64_t cells = cells_of(stage.world, shot);
    stage_paint(&stage, "fire", (Rect){28, 2, 1, 1});
    int highest = 0;
    for (int tick = 0; tick < 80; tick += 4) {
        world_step(stage.world, 4);
        highest = max_int(highest, stage_bounds(&stage, shot).y);
    }
    ck_assert_int_ge(highest, (7 + 2 * 16) * stage.scale);
    ck_assert_int_eq(cells_of(stage.world, shot), cells);
    world_free(stage.world);
}

// A tank with a pump in its left wall, which faces into it.
static Stage pumped_tank(int number) {
    const Stage stage = stage_new(60, 16, number);
    draw_box(&stage, "wall", (Rect){4, 0, 14, 12});
    stage_paint(&stage, "pump", (Rect){4, 4, 1, 2});
    settle(stage.world, 600);
    return stage;
}

TEST_EACH(a_pump_fills_a_tank_which_blows_out_through_a_hole, STAGES) {
    const Stage stage = pumped_tank(_i);
    ck_assert_int_gt(pressure_in(&stage, 10, 6), ATMOSPHERE * 14 / 10);
    ck_assert_int_le(pressure_in(&stage, 10, 6), ATMOSPHERE * 15 / 10);
    stage_paint(&stage, "wall", (Rect){4, 4, 1, 2});
    stage_fill(&stage, "dust", (Rect){20, 0, 3, 2});
    stage_paint(&stage, "air", (Rect){17, 1, 1, 1});
    world_step(stage.world, 5);
    ck_assert_int_gt(pressure_in(&stage, 10, 6), ATMOSPHERE / 2);
    settle(stage.world, 900);
    ck_assert_int_eq(pressure_in(&stage, 10, 6), 0);
    ck_assert_int_gt(stage_cells(&stage, "dust", (Rect){30, 0, 30, 16}), 2 * stage.scale);
    world_free(stage.world);
}

TEST_EACH(a_pump_sucks_a_tank_empty_and_a_valve_lets_air_back, STAGES) {
    const Stage stage = stage_new(30, 16, _i);
    draw_box(&stage, "wall", (Rect){4, 0, 14, 12});
    stage_paint(&stage, "pump", (Rect){17, 4, 1, 2});
    stage_fill(&stage, "valve", (Rect){4, 4, 1, 1});
    settle(stage.world, 600);
    ck_assert_int_lt(pressure_in(&stage, 10, 6), -ATMOSPHERE * 9 / 10);
    stage_paint(&stage, "wall", (Rect){17, 4, 1, 2});
    const Rect valve = stage_area(&stage, (Rect){4, 4, 1, 1});
    world_operate(stage.world, valve.x, valve.y);
    settle(stage.world, 600);
    ck_assert_int_lt(abs(pressure_in(&stage, 10, 6)), ATMOSPHERE / 1000);
    world_free(stage.world);
}

TEST_EACH(painting_erasing_clones_and_drains_change_no_pressure, STAGES) {
    const Stage stage = pumped_tank(_i);
    stage_paint(&stage, "wall", (Rect){4, 4, 1, 2});
    const int pressure = pressure_in(&stage, 6, 10);
    stage_paint(&stage, "stone", (Rect){8, 1, 6, 6});
    world_step(stage.world, 5);
    ck_assert_int_eq(pressure_in(&stage, 6, 10), pressure);
    stage_paint(&stage, "air", (Rect){8, 1, 6, 6});
    stage_paint(&stage, "clone", (Rect){10, 8, 1, 1});
    stage_paint(&stage, "sand", (Rect){10, 9, 1, 1});
    stage_paint(&stage, "drain", (Rect){12, 1, 1, 1});
    world_step(stage.world, 300);
    ck_assert_int_gt(cells_of(stage.world, "sand"), 10);
    ck_assert_int_eq(pressure_in(&stage, 6, 10), pressure);
    world_free(stage.world);
}

TEST_EACH(heat_raises_the_pressure_and_cold_lowers_it, STAGES) {
    const Stage stage = stage_new(40, 14, _i);
    for (int x = 2; x < 30; x += 12) draw_box(&stage, "wall", (Rect){x, 0, 10, 10});
    stage_fill(&stage, "heater", (Rect){3, 1, 8, 1});
    stage_fill(&stage, "cooler", (Rect){15, 1, 8, 1});
    stage_fill(&stage, "steam", (Rect){27, 6, 8, 3});
    world_step(stage.world, 1200);
    ck_assert_int_gt(pressure_in(&stage, 6, 8), ATMOSPHERE / 10);
    ck_assert_int_lt(pressure_in(&stage, 18, 8), -ATMOSPHERE / 50);
    ck_assert_int_lt(pressure_in(&stage, 30, 8), -ATMOSPHERE / 10);
    stage_paint(&stage, "wall", (Rect){3, 1, 20, 1});
    settle(stage.world, 1000);
    ck_assert_int_lt(abs(pressure_in(&stage, 6, 8)), ATMOSPHERE / 50);
    world_free(stage.world);
}

TEST(powder_and_open_edges_let_gas_through) {
    World *world = PICTURE("X:X.XXX", //
                           "X.X.X..", //
                           "X~X.X~X", //
                           "XHX.XHX");
    world_set_edges(world, EDGES_OPEN);
    world_step(world, 300);
    for (int y = 0; y < 4; y++) {
        ck_assert_int_lt(world_pressure(world, 1, y), ATMOSPHERE / 2);
        ck_assert_int_lt(world_pressure(world, 5, y), ATMOSPHERE / 2);
    }
    world_free(world);
}

TEST(a_pocket_keeps_its_pressure_through_a_resize) {
    const Stage stage = pumped_tank(0);
    stage_paint(&stage, "wall", (Rect){4, 4, 1, 2});
    const int pressure = pressure_in(&stage, 10, 6);
    ck_assert(world_resize(stage.world, 200, 30, 70));
    world_step(stage.world, 5);
    ck_assert_int_eq(world_pressure(stage.world, 80, 6), pressure);
    world_free(stage.world);
}

// With two bends, one to four cells wide, at each place on the air's grid.
TEST_EACH(wind_reaches_through_a_pipe_of_any_width, 16) {
    const int width = 1 + _i / 4, y = 8 + _i % 4;
    World *world = empty_world(90, 40, 1);
    world_set_edges(world, EDGES_OPEN);
    fill(world, "wall", (Rect){0, 0, 60, 30});
    fill(world, "air", (Rect){0, y, 30 + width, width});
    fill(world, "air", (Rect){30, y, width, 10});
    fill(world, "air", (Rect){30, y + 10, 30, width});
    fill(world, "fan", (Rect){1, y, 1, width});
    world_step(world, 200);
    int strongest = 0;
    for (int row = 0; row < width; row++)
        strongest = max_int(strongest, world_wind(world, 66, y + 10 + row).vx);
    ck_assert_int_ge(strongest, 5);
    ck_assert_int_eq(world_wind(world, 10, 35).vx, 0);
    world_free(world);
}

TEST(fans_in_a_maze_have_one_result) {
    World *world = empty_world(70, 70, 1);
    uint64_t state = 1;
    for (int i = 0; i < 1600; i++) {
        const int x = random_below(&state, 70), y = random_below(&state, 70);
        fill(world, i % 8 ? "wall" : i % 16 ? "fan" : "dust", (Rect){x, y, 1, 1});
    }
    assert_one_result(world, 40);
    world_free(world);
}

// In the taller world the fans take turns as well.
TEST_EACH(a_pipe_has_its_turn_among_thousands, 2) {
    const int height = _i ? 280 : 140;
    World *world = empty_world(200, height, 1);
    world_set_edges(world, EDGES_OPEN);
    fill(world, "wall", (Rect){0, 0, 60, 30});
    fill(world, "air", (Rect){0, 8, 31, 1});
    fill(world, "air", (Rect){30, 8, 1, 10});
    fill(world, "air", (Rect){30, 18, 30, 1});
    fill(world, "fan", (Rect){1, 8, 1, 1});
    fill(world, "wall", (Rect){0, 40, 200, height - 40});
    for (int y = 41; y < height - 1; y += 2)
        for (int x = 1; x < 198; x += 2) {
            fill(world, "fan", (Rect){x, y, 1, 1});
            fill(world, "air", (Rect){x + 1, y, 1, 1});
        }
    assert_one_result(world, 24);
    int strongest = 0;
    for (int tick = 0; tick < 30; tick++) {
        world_step(world, 1);
        strongest = max_int(strongest, world_wind(world, 66, 18).vx);
    }
    ck_assert_int_ge(strongest, 5);
    world_free(world);
}

TEST_EACH(trapped_gas_has_one_result_and_loses_nothing, 12) {
    World *world =
        random_world(ROWS("wall", "glass", "stone", "water", "water", "heater", "block", "wood",
                          "fire", "gunpowder", "pump", "oxygen", "hydrogen", "co2", "mercury"),
                     100 + (uint64_t)_i);
    world_set_edges(world, _i % 3 ? EDGES_SOLID : EDGES_WRAP);
    const int64_t mercury = amount_of(world, "mercury");
    assert_one_result(world, 90);
    ck_assert_int_eq(amount_of(world, "mercury"), mercury);
    world_free(world);
}

TEST(a_damaged_pocket_is_refused_or_harmless) {
    const Stage stage = pumped_tank(0);
    uint8_t good[512], bad[sizeof good];
    const size_t size = world_export_state(stage.world, good, sizeof good);
    ck_assert_uint_le(size, sizeof good);
    uint64_t state = 1;
    int refused = 0;
    for (size_t at = 0; at < 4 * size; at++) {
        World *copy = copy_world(stage.world);
        memcpy(bad, good, size);
        bad[at % size] = (uint8_t)random_below(&state, at < size ? 256 : 32);
        if (world_import_state(copy, bad, size, NULL) == STATE_IMPORTED) {
            world_step(copy, 10);
            world_free(copy_world(copy));
        } else {
            refused++;
        }
        world_free(copy);
    }
    ck_assert_int_gt(refused, 0);
    world_free(stage.world);
}

// One edit reshapes a warm chamber, and digs into its floor and that of a porch just above it.
TEST(a_hole_in_a_floor_joins_the_space_over_it) {
    World *world = PICTURE("XXXXXXXXX.........", //
                           "XXXXXXX...........", //
                           "XXXXXXX...........", //
                           "X....XXXXXXXXXXXXX", //
                           "XXXXXXXXXXXXXXXXXX", //
                           "XXXXXXXXXXXXXXXXXX");
    fill(world, "air", (Rect){1, 3, 4, 2});
    fill(world, "heater", (Rect){0, 2, 1, 3});
    fill(world, "wall", (Rect){9, 3, 1, 1});
    world_step(world, 30);
    const Point holes[] = {{5, 4}, {7, 2}, {2, 1}};
    for (int i = 0; i < COUNT_OF(holes); i++)
        fill(world, "air", (Rect){holes[i].x, holes[i].y, 1, 1});
    world_step(world, 1);
    ck_assert_int_gt(world_pressure(world, 2, 2), 0);
    ck_assert_int_eq(world_pressure(world, 2, 1), world_pressure(world, 2, 2));
    ck_assert_int_eq(world_pressure(world, 7, 2), 0);
    world_free(world);
}

// In one tick, water on a bed of sand freezes to the world's first roof, and water under it boils.
static World *freezing_over_boiling(int seed, bool had_wall) {
    enum { WIDTH = 100 };
    World *world = empty_world(WIDTH, 4, seed);
    fill(world, "sand", (Rect){0, 1, WIDTH, 2});
    if (had_wall) fill(world, "wall", (Rect){0, 0, 1, 1});
    for (int i = 0; i < 2 * WIDTH; i++) {
        Cell cell = world_fresh(world, kind_named("water"), 0, 0);
        cell.heat = i % 2 ? -200 : 600;
        world_set(world, i / 2, i % 2 * 3, cell);
    }
    return world;
}

TEST_EACH(a_solid_that_is_gone_does_not_show, 4) {
    World *fresh = freezing_over_boiling(_i, false), *used = freezing_over_boiling(_i, true);
    for (int tick = 0; tick < 8; tick++) {
        ck_assert(world_step(fresh, 1) && world_step(used, 1));
        ck_assert_uint_eq(world_hash(fresh), world_hash(used));
    }
    world_free(fresh);
    world_free(used);
}
