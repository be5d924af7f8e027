// The scenes and demos of blocks, ropes and balls.
#include "io/formats.h"
#include "support/picture.h"
#include "support/program.h"

#include <string.h>

enum { LINE = 81, HEIGHT = 46 };

// Counted from the floor; -1 if the drawing has none.
static int lowest(const char *drawing, char symbol) {
    const char *last = strrchr(drawing, symbol);
    return last ? HEIGHT - 1 - (int)(last - drawing) / LINE : -1;
}

TEST(the_bridge_bears_its_sand_but_not_the_brick) {
    const char *loaded = HEADLESS("--scene", "bridge", "--ticks", "900", "-o", "-");
    ck_assert_int_le(lowest(loaded, '&'), 20);
    ck_assert_int_gt(lowest(loaded, '&'), 12);
    ck_assert_int_gt(lowest(loaded, ':'), lowest(loaded, '&'));
    const char *broken = HEADLESS("--demo", "bridge", "-o", "-");
    ck_assert_int_eq(lowest(broken, ':'), 0);
    // The brick cannot reach the river bed: it lands on the crate, which is up to 11 rows across.
    ck_assert_int_lt(lowest(broken, ']'), 12);
}
END_TEST

TEST(the_wrecking_brick_fells_the_tower_and_stays_on_its_rope) {
    const char *after = HEADLESS("--scene", "wrecking", "--ticks", "900", "-o", "-");
    ck_assert_int_ge((int)(strchr(after, '[') - after) / LINE, 24);
    ck_assert_int_gt(lowest(after, ']'), 11);
}
END_TEST

// Cells of a symbol in the columns and rows given, counted from the bottom left.
static int count_in(const char *drawing, char symbol, Rect area) {
    const char *rows = drawing + strlen(drawing) - (size_t)HEIGHT * LINE;
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            count += rows[(HEIGHT - 1 - y) * LINE + x] == symbol;
    return count;
}

TEST_EACH(the_mill_keeps_its_hammer_going, 4) {
    int strokes = 0, last_stroke = 0;
    bool up = false;
    const char seed[] = {(char)('1' + _i), 0};
    HEADLESS("--scene", "mill", "--seed", seed, "--ticks", "300", "-o", "mill.scree");
    Error error;
    World *world =
        format_open("mill.scree", &(ImportOptions){.materials = builtin_materials()}, &error);
    ck_assert_ptr_nonnull(world);
    for (int tick = 0; tick < 1500; tick++) {
        world_step(world, 1);
        const int on_anvil = cells_in(world, "block", (Rect){20, 18, 5, 1});
        if (up && on_anvil) strokes++, last_stroke = tick;
        ck_assert_int_lt(tick - last_stroke, 150);
        up = !on_anvil;
    }
    ck_assert_int_ge(strokes, 15);
    world_free(world);
}

TEST(the_trebuchet_waits_for_its_rope_and_then_fells_the_towers) {
    const Rect tops = {55, 20, 25, 15}, cup = {0, 0, 20, HEIGHT};
    const char *waiting = HEADLESS("--scene", "trebuchet", "--ticks", "900", "-o", "-");
    ck_assert_int_gt(count_in(waiting, '0', cup), 0);
    ck_assert_int_gt(count_in(waiting, '[', tops), 60);
    const char *shot = HEADLESS("--demo", "trebuchet", "-o", "-");
    ck_assert_int_lt(count_in(shot, '[', tops), 30);
}

TEST(the_car_crosses_the_hill_on_its_wheels) {
    const char *after = HEADLESS("--scene", "car", "--ticks", "900", "-o", "-");
    ck_assert_int_eq(count_in(after, '0', (Rect){0, 0, 52, HEIGHT}), 0);
    ck_assert_int_gt(count_in(after, '[', (Rect){0, 20, 80, 26}), 0);
    ck_assert_int_eq(count_in(after, '0', (Rect){0, 24, 80, 22}), 0);
}

TEST(the_mine_stands_until_its_props_are_blown) {
    const Rect gallery = {28, 5, 30, 8}, hill = {30, 27, 27, 3};
    const char *standing = HEADLESS("--scene", "mine", "--ticks", "900", "-o", "-");
    ck_assert_int_eq(count_in(standing, '#', gallery), 0);
    ck_assert_int_gt(count_in(standing, '%', hill), 50);
    const char *fallen = HEADLESS("--demo", "mine", "-o", "-");
    ck_assert_int_gt(count_in(fallen, '#', gallery), 100);
    ck_assert_int_eq(count_in(fallen, '%', hill), 0);
}
