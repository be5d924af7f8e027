#include "support/picture.h"
#include "view/surface.h"

#include <string.h>

static const SurfaceStyle lit = {.lit = true};

static Rgb color_in(const World *world, SurfaceStyle style, int x, int y) {
    Surface surface = {0};
    ck_assert(surface_update_all(&surface, world, style));
    const Rgb color = surface_at(&surface, x, y)->color;
    surface_free(&surface);
    return color;
}

static int luma_at(const World *world, int x, int y) {
    return rgb_luma(color_in(world, lit, x, y));
}

// All in one shade, so that two places differ only by their light.
static void fill_evenly(World *world, const char *material, Rect area) {
    Cell cell = world_fresh(world, kind_named(material), 0, 0);
    cell.shade = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) world_set(world, x, y, cell);
}

// A room from (8, 8) to (71, 31), deep in stone.
static World *cave(void) {
    World *world = empty_world(80, 70, 1);
    fill_evenly(world, "stone", (Rect){0, 0, 80, 60});
    fill_evenly(world, "air", (Rect){8, 8, 64, 24});
    return world;
}

static void put_light(World *world, const char *material, int x, int y) {
    Cell cell = world_fresh(world, kind_named(material), x, y);
    if (strcmp(material, "lamp") == 0) cell.aux = AUX_ON;
    for (int i = 0; i < 4; i++) world_set(world, x + i % 2, y + i / 2, cell);
}

TEST(the_sky_is_a_quiet_gradient) {
    World *world = empty_world(20, 60, 1);
    ck_assert_int_gt(luma_at(world, 0, 0), luma_at(world, 0, 59) + 20);
    for (int y = 1; y < 60; y++) {
        const int step = luma_at(world, 0, y - 1) - luma_at(world, 0, y);
        ck_assert(step >= 0 && step <= 3);
        ck_assert_int_eq(color_in(world, lit, 0, y), color_in(world, lit, 19, y));
    }
    world_free(world);
}
END_TEST

static const char *const lights[] = {"fire", "lava", "lamp", "spark", "blast"};

TEST_EACH(what_glows_lights_matter_and_smoke, COUNT_OF(lights)) {
    World *world = cave();
    fill_evenly(world, "smoke", (Rect){44, 10, 3, 3});
    const int floor = luma_at(world, 40, 7), smoke = luma_at(world, 45, 11),
              far = luma_at(world, 2, 50);
    put_light(world, lights[_i], 40, 10);
    ck_assert_int_gt(luma_at(world, 40, 7), floor + 10);
    ck_assert_int_gt(luma_at(world, 45, 11), smoke + 5);
    ck_assert_int_eq(luma_at(world, 2, 50), far);
    world_free(world);
}
END_TEST

TEST_EACH(a_thin_wall_casts_a_shadow_and_glass_does_not, 2) {
    World *world = cave();
    const int dark = luma_at(world, 49, 20);
    fill_evenly(world, "stone", (Rect){44 + _i, 8, 1, 24});
    put_light(world, "lamp", 40, 20);
    ck_assert_int_gt(luma_at(world, 32, 20), dark + 5);
    ck_assert_int_le(luma_at(world, 49, 20), dark + 1);
    fill_evenly(world, "glass", (Rect){44 + _i, 8, 1, 24});
    ck_assert_int_gt(luma_at(world, 49, 20), dark + 5);
    world_free(world);
}
END_TEST

TEST(a_cave_is_dark_but_readable) {
    World *world = cave();
    World *open = empty_world(80, 70, 1);
    ck_assert_int_lt(2 * luma_at(world, 40, 20), luma_at(open, 40, 20));
    ck_assert_int_lt(luma_at(world, 40, 7), luma_at(world, 40, 59) * 3 / 4);
    ck_assert_int_gt(luma_at(world, 40, 7), luma_at(world, 40, 20) + 50);
    // A bridge makes no cave.
    const Rgb sky = color_in(open, lit, 40, 20);
    fill_evenly(open, "wood", (Rect){0, 40, 80, 2});
    ck_assert_int_eq(color_in(open, lit, 40, 20), sky);
    world_free(open);
    world_free(world);
}
END_TEST

TEST(a_view_far_under_a_roof_is_in_a_cave) {
    World *world = empty_world(300, 400, 1);
    Surface surface = {0};
    const Rect view = {100, 0, 40, 40};
    ck_assert(surface_update(&surface, world, view, 1, lit));
    const int open = rgb_luma(surface_at(&surface, 120, 20)->color);
    fill_evenly(world, "stone", (Rect){0, 200, 300, 4});
    ck_assert(surface_update(&surface, world, view, 1, lit));
    ck_assert_int_lt(2 * rgb_luma(surface_at(&surface, 120, 20)->color), open);
    surface_free(&surface);
    world_free(world);
}
END_TEST

TEST(water_deepens_smoothly_and_foam_is_pale) {
    World *world = empty_world(20, 70, 1);
    fill_evenly(world, "water", (Rect){0, 0, 20, 60});
    ck_assert_int_gt(luma_at(world, 10, 58), 3 * luma_at(world, 10, 0));
    for (int y = 1; y < 59; y++) {
        const int step = luma_at(world, 10, y) - luma_at(world, 10, y - 1);
        // The sky, which shows through, is a little lighter lower down.
        ck_assert_msg(step >= -1 && step <= 12, "a step of %d at row %d", step, y);
    }
    // It is clear at the top, where it takes on the sky, and not in the depths.
    const SurfaceStyle pale = {.lit = true, .pale = true};
    ck_assert_int_gt(rgb_luma(color_in(world, pale, 10, 58)), luma_at(world, 10, 58) + 30);
    ck_assert_int_lt(rgb_luma(color_in(world, pale, 10, 0)), luma_at(world, 10, 0) + 10);
    Cell crest = world_get(world, 10, 59);
    crest.foam = true;
    world_set(world, 10, 59, crest);
    ck_assert_int_gt(luma_at(world, 10, 59), 200);
    world_free(world);
}
END_TEST

static const char *const soils[] = {"sand", "dirt"};

TEST_EACH(soil_darkens_only_where_water_touches_it, COUNT_OF(soils)) {
    World *world = empty_world(30, 20, 1);
    fill_evenly(world, soils[_i], (Rect){10, 0, 10, 4});
    fill_evenly(world, "glass", (Rect){20, 0, 1, 4});
    const int left = luma_at(world, 10, 1), right = luma_at(world, 19, 1);
    fill_evenly(world, "water", (Rect){0, 0, 10, 2});
    fill_evenly(world, "water", (Rect){21, 0, 9, 2});
    ck_assert_int_lt(luma_at(world, 10, 1), left * 3 / 4);
    ck_assert_int_ge(luma_at(world, 19, 1), right - 2);
    world_free(world);
}
END_TEST

TEST(glass_shows_what_is_behind_it) {
    World *world = empty_world(20, 20, 1);
    fill_evenly(world, "glass", (Rect){2, 2, 5, 5});
    fill_evenly(world, "stone", (Rect){12, 18, 5, 2});
    const SurfaceStyle pale = {.lit = true, .pale = true};
    ck_assert_int_gt(rgb_luma(color_in(world, pale, 4, 4)), luma_at(world, 4, 4) + 60);
    ck_assert_int_eq(color_in(world, pale, 14, 19), color_in(world, lit, 14, 19));
    world_free(world);
}
END_TEST

TEST(scattered_smoke_makes_a_soft_body_that_stays_behind_a_wall) {
    World *world = empty_world(40, 30, 1);
    fill_evenly(world, "glass", (Rect){20, 0, 1, 30});
    const Rgb sky = color_in(world, lit, 21, 15);
    for (int y = 10; y < 20; y++)
        for (int x = 10 + y % 2; x < 20; x += 2) fill_evenly(world, "smoke", (Rect){x, y, 1, 1});
    ck_assert_int_le(abs(luma_at(world, 14, 15) - luma_at(world, 15, 15)), 3);
    ck_assert_int_gt(luma_at(world, 14, 15), luma_at(world, 9, 15));
    ck_assert_int_gt(luma_at(world, 9, 15), rgb_luma(sky));
    ck_assert_int_eq(color_in(world, lit, 21, 15), sky);
    world_free(world);
}
END_TEST

TEST(with_no_light_colours_are_flat) {
    World *world = cave();
    put_light(world, "lava", 40, 10);
    const SurfaceStyle flat = {0};
    ck_assert(color_in(world, flat, 40, 20) & color_in(world, flat, 40, 65) & RGB_CLEAR);
    for (int y = 0; y < 60; y++)
        ck_assert_int_eq(color_in(world, flat, 2, y),
                         builtin_materials()->of[kind_named("stone")].colors[0]);
    ck_assert_int_eq(color_in(world, flat, 40, 7), color_in(world, flat, 2, 2));
    world_free(world);
}
END_TEST

TEST(a_falling_grain_changes_only_its_own_place) {
    World *world = empty_world(160, 100, 1);
    fill(world, "sand", (Rect){0, 0, 160, 20});
    Surface surface = {0};
    ck_assert(surface_update_all(&surface, world, lit));
    world_set(world, 80, 60, (Cell){.kind = kind_named("sand"), .amount = AMOUNT_FULL, .vy = -20});
    ck_assert(surface_update_all(&surface, world, lit));
    for (int y = 0; y < 100; y += PATCH_HEIGHT)
        for (int x = 0; x < 160; x += PATCH_WIDTH)
            if (surface_changed(&surface, (Rect){x, y, 1, 1}) != (x == 80 && y == 60))
                ck_abort_msg("wrong about %d, %d", x, y);
    surface_free(&surface);
    world_free(world);
}
END_TEST
