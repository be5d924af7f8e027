// Liquid with momentum, against what laboratories have measured. Odd cases are mirrored.
#include "support/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double gravity = 1.0 / SPEED_UNIT;

static Stage tank(int width, int height, int number) {
    return (Stage){empty_world(width, height, 1 + (uint64_t)number), 1, number % 2};
}

// In cells, at an x that is not scaled, as if the stage were not mirrored.
static double depth_at(const Stage *stage, const char *material, int x) {
    const World *world = stage->world;
    const Rect column = {stage->mirrored ? world_width(world) - 1 - x : x, 0, 1,
                         world_height(world)};
    return (double)amount_in(world, material, column) / AMOUNT_FULL;
}

static double unevenness(const Stage *stage, const char *material) {
    double low = INFINITY, high = 0;
    for (int x = 0; x < world_width(stage->world); x++) {
        low = fmin(low, depth_at(stage, material, x));
        high = fmax(high, depth_at(stage, material, x));
    }
    return high - low;
}

// How far the liquid has got, where it is at least so deep.
static int front_of(const Stage *stage, const char *material, double depth) {
    int x = world_width(stage->world);
    while (x && depth_at(stage, material, x - 1) < depth) x--;
    return x;
}

static void step_to(World *world, double tick) {
    world_step(world, (uint64_t)lround(tick) - world_tick(world));
}

static int foam_in(const World *world) {
    int cells = 0;
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++) cells += world_get(world, x, y).foam;
    return cells;
}

static int rising_in(const World *world, Rect area) {
    int cells = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) cells += world_get(world, x, y).vy > 4;
    return cells;
}

// Martin and Moyce (1952): T is t sqrt(2g / a), and Z is the front over a.
TEST_EACH(a_column_collapses_as_martin_and_moyce_saw, 10) {
    static const struct {
        double t, z;
    } table[] = {{1.98, 2.33}, {2.32, 2.78}, {2.65, 3.22}, {2.97, 3.67}, {3.33, 4.11}};
    const int a = (const int[]){12, 16, 24, 36, 50}[_i / 2];
    const Stage stage = tank(6 * a, 2 * a + _i % 4, _i);
    stage_fill(&stage, "water", (Rect){0, 0, a, 2 * a});
    for (int i = 0; i < COUNT_OF(table); i++) {
        step_to(stage.world, table[i].t / sqrt(2 * gravity / a));
        ck_assert_double_eq_tol(front_of(&stage, "water", a / 10.0) / (a * table[i].z), 1, 0.2);
        if (i) continue;
        ck_assert_double_ge(depth_at(&stage, "water", 0), 0.45 * 2 * a);
        ck_assert_double_le(depth_at(&stage, "water", 0), 0.7 * 2 * a);
        for (int x = 1; x < 6 * a; x++)
            ck_assert_double_le(
                fabs(depth_at(&stage, "water", x) - depth_at(&stage, "water", x - 1)), a / 4.0);
    }
    world_free(stage.world);
}

TEST_EACH(a_broken_dam_sloshes_at_merians_period_and_then_rests, 8) {
    static const struct {
        int width, dam, height, limit;
    } tanks[] = {{50, 16, 27, 900}, {80, 25, 36, 900}, {100, 33, 50, 900}, {200, 66, 100, 1800}};
    const int width = tanks[_i / 2].width, dam = tanks[_i / 2].dam, height = tanks[_i / 2].height;
    const double depth = (double)dam * height / width;
    const Stage stage = tank(width, height + 10, _i);
    stage_fill(&stage, "water", (Rect){0, 0, dam, height});
    double run_up = 0;
    int side = 1, swings = 0, swung_at[3] = {0};
    for (int tick = 0; !world_is_still(stage.world); tick += 4) {
        ck_assert_int_le(tick, tanks[_i / 2].limit - 4);
        world_step(stage.world, 4);
        run_up = fmax(run_up, depth_at(&stage, "water", width - 1));
        const Rect end = stage_area(&stage, (Rect){width - width / 4, 0, width / 4, height});
        const double far = (double)amount_in(stage.world, "water", end) / AMOUNT_FULL / end.width;
        if ((far - depth) * side < 0.1) continue;
        if (swings < COUNT_OF(swung_at)) swung_at[swings] = tick;
        swings++;
        side = -side;
    }
    ck_assert_double_ge(run_up, 1.5 * depth);
    ck_assert_int_ge(swings, 6); // there and back, three times
    ck_assert_double_eq_tol((swung_at[2] - swung_at[0]) / (2 * width / sqrt(gravity * depth)), 1,
                            0.2);
    ck_assert_double_le(unevenness(&stage, "water"), 0.25);
    world_free(stage.world);
}

TEST_EACH(any_dam_in_a_world_100_wide_is_level_and_at_rest_in_900_ticks, 12) {
    uint64_t state = _i;
    const Stage stage = tank(100 - random_below(&state, 30), 120, _i);
    const int width = 2 + random_below(&state, 65);
    stage_fill(&stage, "water", (Rect){0, 0, width, 4 + random_below(&state, 100)});
    settle(stage.world, 900);
    ck_assert_double_le(unevenness(&stage, "water"), 0.25);
    world_free(stage.world);
}

TEST_EACH(a_wave_foams_and_throws_spray_from_a_wall, STAGES) {
    const Stage stage = stage_new(80, 60, _i);
    stage_fill(&stage, "water", (Rect){0, 0, 25, 36});
    int foam = 0, spray = 0;
    for (int tick = 0; tick < 90 * stage.scale; tick += 10) {
        world_step(stage.world, 10);
        foam = max_int(foam, foam_in(stage.world));
        spray = max_int(spray, rising_in(stage.world, stage_area(&stage, (Rect){60, 0, 20, 60})));
    }
    ck_assert_int_ge(foam, 10 * stage.scale);
    ck_assert_int_ge(spray, 5);
    settle(stage.world, 2500);
    ck_assert_int_eq(foam_in(stage.world), 0);
    world_free(stage.world);
}

// The tick at which the water at x next stands a tenth of a cell over, or under, a level.
static int wait_for_level(const Stage *stage, int x, double level, int sign) {
    for (int ticks = 0; (depth_at(stage, "water", x) - level) * sign < 0.1; ticks++) {
        ck_assert_int_lt(ticks, 600);
        world_step(stage->world, 1);
    }
    return (int)world_tick(stage->world);
}

TEST_EACH(ripples_from_a_brick_travel_out_and_come_back, STAGES) {
    const Stage stage = stage_new(120, 40, _i);
    const int scale = stage.scale;
    stage_fill(&stage, "water", (Rect){0, 0, 120, 10});
    stage_fill(&stage, "brick", (Rect){57, 20, 6, 6});
    const double level = scale * (10 + 36.0 / 120);
    const int out = wait_for_level(&stage, 30 * scale, level, 1);
    const int at_wall = wait_for_level(&stage, 0, level, 1);
    const double speed = sqrt(gravity * 10 * scale);
    ck_assert_double_ge(at_wall - out, 0.5 * 30 * scale / speed);
    wait_for_level(&stage, 30 * scale, level, -1);
    const int back = wait_for_level(&stage, 30 * scale, level, 1);
    ck_assert_double_le(back - at_wall, 2 * 30 * scale / speed);
    world_free(stage.world);
}

TEST_EACH(a_u_tube_overshoots_swings_and_settles_level, STAGES) {
    const Stage stage = stage_new(26, 46, _i);
    const int last = 26 * stage.scale - 1;
    stage_fill(&stage, "wall", (Rect){3, 3, 20, 43});
    stage_fill(&stage, "water", (Rect){0, 0, 26, 3});
    stage_fill(&stage, "water", (Rect){0, 3, 3, 36});
    int side = 1, swings = 0;
    for (int tick = 0; !world_is_still(stage.world); tick++) {
        ck_assert_int_lt(tick, 900);
        world_step(stage.world, 1);
        const double lead = depth_at(&stage, "water", last) - depth_at(&stage, "water", 0);
        if (lead * side > 4 * stage.scale) swings++, side = -side;
    }
    ck_assert_int_ge(swings, 3);
    ck_assert_double_eq_tol(depth_at(&stage, "water", last), depth_at(&stage, "water", 0), 0.25);
    world_free(stage.world);
}

TEST_EACH(a_flood_wears_a_heap_away_and_drops_it_downstream, STAGES) {
    const Stage stage = stage_new(100, 46, _i);
    const Rect heap = {44, 0, 11, 46};
    stage_fill(&stage, "sand", (Rect){46, 0, 7, 4});
    settle(stage.world, 400);
    const int grains = (int)cells_of(stage.world, "sand");
    stage_fill(&stage, "water", (Rect){0, 0, 21, 34});
    settle(stage.world, 3000);
    ck_assert_int_eq(cells_of(stage.world, "sand"), grains);
    ck_assert_int_lt(stage_cells(&stage, "sand", heap), grains / 2);
    ck_assert_int_gt(stage_cells(&stage, "sand", (Rect){55, 0, 45, 46}), grains / 3);
    world_free(stage.world);
}

// How far a patch of grains is moved by a flood, on average.
static double drift_of(const char *material, int number) {
    const Stage stage = stage_new(200, 30, number);
    stage_fill(&stage, material, (Rect){30, 0, 10, 1});
    stage_fill(&stage, "water", (Rect){0, 0, 20, 12});
    world_step(stage.world, 200ULL * stage.scale);
    double sum = 0;
    for (int x = 0; x < world_width(stage.world); x++) sum += x * depth_at(&stage, material, x);
    sum = sum / (double)cells_of(stage.world, material) / stage.scale - 35;
    world_free(stage.world);
    return sum;
}

TEST_EACH(the_lighter_a_grain_the_further_it_is_carried, 4) {
    ck_assert_double_gt(drift_of("ash", _i), 30);
    ck_assert_double_gt(drift_of("ash", _i), drift_of("sand", _i));
    ck_assert_double_gt(drift_of("sand", _i), drift_of("thermite", _i));
}

// The mean sideways speed of the drops that leave a ledge at the foot of a slope, and how far out
// they land.
static double speed_off_slope(int length, int number, int *reach) {
    const Stage stage = tank(length + 60, 70, number);
    for (int x = 0; x < length; x++)
        stage_fill(&stage, "wall", (Rect){x, 0, 1, 30 + (length - x) / 3});
    double sum = 0, drops = 0;
    for (int tick = 0; tick < 300; tick++) {
        stage_fill(&stage, "water", (Rect){0, 32 + length / 3, 2, 1});
        stage_fill(&stage, "air", (Rect){length, 0, 60, 5});
        world_step(stage.world, 1);
        for (int y = 20; y < 35; y++) {
            const Rect at = stage_area(&stage, (Rect){length + 3, y, 1, 1});
            const Cell cell = world_get(stage.world, at.x, at.y);
            if (cell.kind) sum += abs(cell.vx), drops++;
        }
    }
    *reach = front_of(&stage, "water", 0.01) - length;
    world_free(stage.world);
    return sum / fmax(drops, 1);
}

TEST_EACH(water_gains_speed_down_a_slope_and_leaves_a_ledge_in_an_arc, 2) {
    int short_reach, long_reach;
    ck_assert_double_gt(speed_off_slope(60, _i, &long_reach),
                        1.3 * speed_off_slope(6, _i, &short_reach));
    ck_assert_int_gt(long_reach, max_int(short_reach, 12));
}

TEST_EACH(thicker_liquids_spread_more_slowly_and_level_too, 4) {
    int last = INT32_MAX;
    for (const char *const *liquid = ROWS("acid", "oil", "lava"); *liquid; liquid++) {
        const Stage stage = stage_new(60, 30, _i);
        stage_fill(&stage, *liquid, (Rect){0, 0, 15, 16});
        world_step(stage.world, 30);
        const int front = front_of(&stage, *liquid, 0.5);
        ck_assert_int_lt(front, last);
        last = front;
        world_step(stage.world, 900ULL * stage.scale);
        // Lava sets as it spreads.
        if (strcmp(*liquid, "lava") != 0) ck_assert_double_le(unevenness(&stage, *liquid), 0.25);
        world_free(stage.world);
    }
}

TEST_EACH(layers_level_to_a_quarter_cell, STAGES) {
    const Stage stage = stage_new(45, 30, _i);
    stage_fill(&stage, "mercury", (Rect){0, 0, 8, 13});
    stage_fill(&stage, "water", (Rect){8, 0, 17, 17});
    stage_fill(&stage, "oil", (Rect){25, 0, 20, 15});
    settle(stage.world, 900 * stage.scale);
    for (const char *const *liquid = ROWS("mercury", "water", "oil"); *liquid; liquid++)
        ck_assert_double_le(unevenness(&stage, *liquid), 0.25);
    world_free(stage.world);
}

// The most by which the far end of a pool has moved, while something is done at the near end.
static double far_wave(const Stage *stage, void (*stir)(const Stage *stage)) {
    const int far = 70 * stage->scale;
    const double level = depth_at(stage, "water", far);
    double wave = 0;
    for (int tick = 0; tick < 200; tick++) {
        if (stir && tick < 60) stir(stage);
        world_step(stage->world, 1);
        wave = fmax(wave, depth_at(stage, "water", far) - level);
    }
    return wave;
}

static void blow_on_water(const Stage *stage) {
    const Rect at = stage_area(stage, (Rect){15, 13, 1, 1});
    world_blow(stage->world, at.x, at.y, 5 * stage->scale, stage->mirrored ? -48 : 48, 0);
}

TEST_EACH(wind_a_fan_and_a_blast_each_raise_a_wave, 12) {
    const Stage stage = stage_new(80, 40, _i / 3);
    stage_fill(&stage, "water", (Rect){0, 0, 80, 12});
    if (_i % 3 == 1) stage_paint(&stage, "fan", (Rect){2, 12, 1, 4});
    if (_i % 3 == 2) {
        stage_fill(&stage, "c4", (Rect){14, 2, 4, 4});
        stage_fill(&stage, "blast", (Rect){15, 3, 1, 1});
    }
    ck_assert_double_gt(far_wave(&stage, _i % 3 ? NULL : blow_on_water), 0.5);
    world_free(stage.world);
}

TEST_EACH(water_driven_up_a_pipe_leaves_it_as_a_jet, 4) {
    const Stage stage = stage_new(60, 46, _i);
    stage_fill(&stage, "wall", (Rect){0, 0, 40, 12});
    stage_fill(&stage, "wall", (Rect){24, 0, 1, 46});
    stage_fill(&stage, "water", (Rect){0, 1, 24, 42});
    stage_fill(&stage, "water", (Rect){0, 1, 36, 4});
    stage_fill(&stage, "air", (Rect){34, 5, 2, 7});
    int high = 0;
    for (int tick = 0; tick < 60; tick++) {
        world_step(stage.world, 1);
        high += stage_cells(&stage, "water", (Rect){28, 20, 14, 26});
    }
    ck_assert_int_gt(high, 20);
    world_free(stage.world);
}

TEST_EACH(a_slosh_in_a_bay_as_narrow_as_a_pipe_comes_to_rest, 8) {
    const int bay = 2 + _i;
    World *world = empty_world(40, 40, 1);
    fill(world, "water", (Rect){0, 0, 40, 20});
    fill(world, "stone", (Rect){bay, 17, 14, 5});
    fill(world, "water", (Rect){0, 24, bay, 10});
    settle(world, 2000);
    world_free(world);
}

TEST_EACH(no_water_stays_on_a_ledge_or_a_stair, STAGES) {
    const Stage stage = stage_new(60, 30, _i);
    for (int step = 0; step < 6; step++)
        stage_fill(&stage, "wall", (Rect){0, 0, 20 + 3 * step, 20 - step});
    stage_fill(&stage, "water", (Rect){0, 20, 12, 6});
    settle(stage.world, 3000);
    // A film too thin to spread may stay where it does not reach an edge.
    for (int x = 0; x < 35 * stage.scale; x++)
        ck_assert_double_lt(depth_at(&stage, "water", x), 1.0 / 16);
    world_free(stage.world);
}

TEST(a_mirrored_dam_break_is_the_same_but_for_its_spray) {
    const Stage stages[] = {tank(150, 50, 0), tank(150, 50, 1)};
    for (int i = 0; i < 2; i++) {
        stage_fill(&stages[i], "water", (Rect){0, 0, 20, 40});
        world_step(stages[i].world, 50);
    }
    for (int x = 0; x < 150; x++)
        ck_assert_double_eq_tol(depth_at(&stages[0], "water", x), depth_at(&stages[1], "water", x),
                                0.05);
    for (int i = 0; i < 2; i++) world_free(stages[i].world);
}

TEST_EACH(a_wave_has_one_result_across_a_wrapped_edge_too, 2) {
    World *world = empty_world(129, 40, 1);
    world_set_edges(world, _i ? EDGES_WRAP : EDGES_SOLID);
    fill(world, "sand", (Rect){0, 0, 129, 2});
    fill(world, "water", (Rect){100, 2, 29, 30});
    fill(world, "oil", (Rect){40, 2, 10, 10});
    assert_one_result(world, 300);
    world_free(world);
}

// How far the surface strays from level, some time after one end is heaped up.
static int wave_left_in(bool mud) {
    World *world = empty_world(128, 140, 1);
    uint64_t seed = 1;
    for (int x = 0; x < 128; x++)
        for (int y = 0; y < (x < 32 ? 124 : 112); y++)
            fill(world, mud && random_below(&seed, 2) ? "sand" : "water", (Rect){x, y, 1, 1});
    assert_one_result(world, 60);
    int most = 0;
    for (int tick = 0; tick < 40; tick++) {
        world_step(world, 1);
        const Rect end = {0, 0, 4, 140};
        most = max_int(most, abs(4 * (140 - 115) - cells_in(world, "air", end)));
    }
    world_free(world);
    return most;
}

TEST(thick_mud_damps_a_wave) {
    ck_assert_int_lt(2 * wave_left_in(true), wave_left_in(false));
}
