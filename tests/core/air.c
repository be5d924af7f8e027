#include "support/picture.h"

#include <stdlib.h>

static bool is_calm(const World *world, Rect area) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            const Wind wind = world_wind(world, x, y);
            if (wind.pressure || wind.vx || wind.vy) return false;
        }
    return true;
}

static void blow_for(World *world, int ticks, int x, int y, int vx) {
    for (int i = 0; i < ticks; i++) {
        world_blow(world, x, y, 6, vx, 0);
        world_step(world, 1);
    }
}

static int mean_x(const World *world, const char *material) {
    const Kind kind = kind_named(material);
    int64_t sum = 0;
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++)
            sum += x * (world_get(world, x, y).kind == kind);
    return (int)(sum / cells_of(world, material));
}

TEST(wind_travels_on_from_where_it_is_blown) {
    World *world = empty_world(96, 48, 1);
    blow_for(world, 40, 16, 24, 40);
    ck_assert_int_gt(world_wind(world, 40, 24).vx, 4);
    world_free(world);
}

TEST_EACH(any_storm_ends_in_exact_calm, 12) {
    World *world = empty_world(37 + 11 * _i, 70 - 5 * _i, 1), *calm = copy_world(world);
    world_set_edges(world, (Edges)(_i % 3));
    world_set_edges(calm, (Edges)(_i % 3));
    uint64_t dice = _i;
    for (int i = 0; i < 200; i++) {
        const int x = random_below(&dice, world_width(world));
        const int y = random_below(&dice, world_height(world));
        const int vx = random_below(&dice, 129) - 64, vy = random_below(&dice, 129) - 64;
        world_blow(world, x, y, i % 20, vx, vy);
        world_step(world, i % 2);
    }
    ck_assert(!world_is_still(world));
    settle(world, 300);
    ck_assert_uint_eq(world_hash(world), world_hash(calm));
    world_free(world);
    world_free(calm);
}

TEST_EACH(a_mirrored_gust_gives_the_mirrored_field, 3) {
    enum { WIDTH = 76, HEIGHT = 50 };
    World *world = empty_world(WIDTH, HEIGHT, 1), *mirror = empty_world(WIDTH, HEIGHT, 2);
    world_set_edges(world, (Edges)_i);
    world_set_edges(mirror, (Edges)_i);
    fill(world, "stone", (Rect){30, 10, 3, 17});
    fill(mirror, "stone", (Rect){WIDTH - 33, 10, 3, 17});
    blow_for(world, 60, 13, 21, 50);
    blow_for(mirror, 60, WIDTH - 14, 21, -50);
    ck_assert(!is_calm(world, (Rect){36, 0, 40, HEIGHT}));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const Wind a = world_wind(world, x, y), b = world_wind(mirror, WIDTH - 1 - x, y);
            if (a.pressure != b.pressure || a.vx != -b.vx || a.vy != b.vy)
                ck_abort_msg("%d,%d", x, y);
        }
    world_free(world);
    world_free(mirror);
}

TEST_EACH(a_thin_wall_stops_the_wind, 8) {
    World *world = empty_world(96, 32, 1);
    const int slope = _i / 4, foot = 32 + _i % 4;
    for (int y = 0; y < 32; y++) fill(world, "glass", (Rect){foot + slope * y, y, 1, 1});
    fill(world, "dust", (Rect){foot + 1, 0, 1, 1});
    blow_for(world, 100, 20, 6, 64);
    ck_assert(is_calm(world, (Rect){36 + 32 * slope, 0, 24, 32}));
    ck_assert_int_eq(mean_x(world, "dust"), foot + 1);
    world_free(world);
}

TEST_EACH(wind_crosses_only_a_wrapped_edge, 3) {
    World *world = empty_world(201, 40, 1);
    world_set_edges(world, (Edges)_i);
    blow_for(world, 30, 190, 20, 50);
    ck_assert_int_eq(world_wind(world, 4, 20).vx > 0, _i == EDGES_WRAP);
    world_free(world);
}

TEST(wind_carries_the_light_and_leaves_the_heavy) {
    static const char *const materials[] = {"gas", "dust", "snow", "gravel"};
    for (int i = 0; i < COUNT_OF(materials); i++) {
        World *world = empty_world(96, 32, 1);
        fill(world, materials[i], (Rect){20, 0, 7, 2});
        blow_for(world, 80, 16, 4, 32);
        if (i < 3)
            ck_assert_int_gt(mean_x(world, materials[i]), 30);
        else
            ck_assert_int_le(abs(mean_x(world, materials[i]) - 23), 1);
        ck_assert_int_eq(cells_of(world, materials[i]), 14);
        world_free(world);
    }
}

TEST(a_candle_stirs_only_the_air_near_it) {
    World *world = empty_world(1024, 512, 1);
    fill(world, "torch", (Rect){500, 0, 2, 2});
    world_step(world, 120);
    ck_assert_int_lt(world_awake(world), 100);
    ck_assert(is_calm(world, (Rect){0, 0, 400, 512}));
    world_free(world);
}

// How long, in all, flakes that are dropped over a hearth stay in the air.
static int ash_aloft(const char *hearth, uint64_t seed) {
    World *world = empty_world(80, 46, seed);
    fill(world, hearth, (Rect){30, 0, 20, 2});
    fill(world, "fire", (Rect){30, 2, 20, 2});
    world_step(world, 200);
    for (int x = 32; x < 48; x += 2) fill(world, "ash", (Rect){x, 14, 1, 1});
    int aloft = 0;
    for (int tick = 0; tick < 100; tick++) {
        world_step(world, 1);
        aloft += cells_in(world, "ash", (Rect){0, 8, 80, 38});
    }
    world_free(world);
    return aloft;
}

TEST_EACH(a_bonfire_lifts_ash_that_would_otherwise_fall, 4) {
    ck_assert_int_gt(ash_aloft("coal", _i), 2 * ash_aloft("stone", _i));
}

// Three to six cells wide, at each place on the air's grid.
TEST_EACH(a_narrow_duct_carries_wind_and_keeps_it_in, 16) {
    const int floor = 16 + _i % 4, width = 3 + _i / 4;
    World *world = empty_world(96, 40, 1);
    world_set_edges(world, EDGES_OPEN);
    fill(world, "glass", (Rect){0, floor, 96, width + 2});
    fill(world, "air", (Rect){0, floor + 1, 96, width});
    fill(world, "dust", (Rect){30, floor + 1, 1, 1});
    fill(world, "fan", (Rect){3, floor + 1, 1, width});
    world_step(world, 120);
    ck_assert_int_gt(cells_in(world, "air", (Rect){30, floor + 1, 4, 1}), 3);
    ck_assert(is_calm(world, (Rect){0, 0, 96, 16}) && is_calm(world, (Rect){0, 28, 96, 12}));
    world_free(world);
}

TEST(the_wind_moves_with_the_cells_in_a_resize) {
    World *world = empty_world(64, 32, 1);
    world_blow(world, 10, 10, 0, 30, -20);
    world_blow(world, 60, 30, 0, 30, -20);
    ck_assert(world_resize(world, 90, 20, 40));
    ck_assert_int_eq(world_wind(world, 50, 10).vx, 30);
    ck_assert_int_eq(world_wind(world, 50, 10).vy, -20);
    ck_assert(is_calm(world, (Rect){0, 0, 44, 20}));
    settle(world, 200);
    world_free(world);
}

TEST(a_save_holds_only_the_air_that_moves) {
    World *world = empty_world(2048, 1024, 1);
    const size_t calm = world_export_state(world, NULL, 0);
    world_blow(world, 1000, 500, 0, 30, 0);
    ck_assert_uint_gt(world_export_state(world, NULL, 0), calm);
    ck_assert_uint_le(world_export_state(world, NULL, 0), calm + 40);
    world_free(world);
}

TEST_EACH(wind_loses_nothing_and_has_one_result, 6) {
    World *world = random_world(ROWS("dust", "snow", "gas", "wall", "oil"), _i);
    world_set_edges(world, _i % 2 ? EDGES_WRAP : EDGES_SOLID);
    const int64_t dust = cells_of(world, "dust"), oil = amount_of(world, "oil");
    world_blow(world, world_width(world) / 2, world_height(world) / 2, 30, 64 - 25 * _i, 40);
    assert_one_result(world, 60);
    ck_assert_int_eq(cells_of(world, "dust"), dust);
    ck_assert_int_eq(amount_of(world, "oil"), oil);
    world_free(world);
}
