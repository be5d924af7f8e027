// What is done a plane at a time must be what would be done cell by cell.
#include "support/picture.h"

#include <stdlib.h>

static World *moving_world(int seed) {
    World *world =
        random_world(ROWS("sand", "water", "stone", "fan", "fish", "lava", "clone", "motor", "ant"),
                     (uint64_t)seed);
    ck_assert(world_step(world, 6));
    return world;
}

static Rect any_area(const World *world, uint64_t *random) {
    const int x = random_below(random, world_width(world) / 2 + 1),
              y = random_below(random, world_height(world) / 2 + 1);
    return (Rect){x, y, 1 + random_below(random, world_width(world) - x),
                  1 + random_below(random, world_height(world) - y)};
}

static void turn_each_cell(const World *from, Rect area, Turn turn, World *to, Point corner) {
    const Point far = point_turn((Point){area.width - 1, area.height - 1}, turn);
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++) {
            Cell cell = world_get(from, area.x + x, area.y + y);
            const Point at = point_turn((Point){x, y}, turn);
            cells_turn(world_materials(from), &cell, 1, turn);
            world_set(to, corner.x + at.x - min_int(far.x, 0), corner.y + at.y - min_int(far.y, 0),
                      cell);
        }
}

// Stepping shows that they also know alike what they hold. Frees both.
static void assert_alike(World *one, World *other) {
    ck_assert_uint_eq(world_hash(one), world_hash(other));
    ck_assert(world_step(one, 4) && world_step(other, 4));
    ck_assert_uint_eq(world_hash(one), world_hash(other));
    world_free(one);
    world_free(other);
}

TEST_EACH(a_copy_holds_each_cell_turned, 2 * (TURN_TRANSPOSE + 1)) {
    uint64_t random = (uint64_t)_i;
    World *world = moving_world(_i);
    const Rect area = any_area(world, &random);
    const Turn turn = (Turn)(_i / 2);
    World *copy = world_copy_cells(world, area, turn);
    World *expected = empty_world(world_width(copy), world_height(copy), world_seed(world));
    turn_each_cell(world, area, turn, expected, (Point){0});
    assert_alike(copy, expected);
    world_free(world);
}

TEST_EACH(so_does_a_flip_in_place, 6) {
    uint64_t random = (uint64_t)_i;
    World *world = moving_world(_i), *expected = copy_world(world);
    const Rect area = any_area(world, &random);
    const Turn turn = _i % 2 ? TURN_MIRROR : TURN_UPSIDE_DOWN;
    turn_each_cell(world, area, turn, expected, (Point){area.x, area.y});
    world_flip_cells(world, area, turn);
    assert_alike(world, expected);
}

TEST_EACH(a_paste_sets_each_cell_that_is_not_air, 12) {
    uint64_t random = (uint64_t)_i;
    World *clip = moving_world(_i), *world = random_world(ROWS("sand", "wood"), random + 1);
    World *expected = copy_world(world);
    const Point corner = {random_below(&random, 60) - 30, random_below(&random, 20) - 10};
    Kind kinds[MAX_KINDS + 1];
    for (int kind = 0; kind <= MAX_KINDS; kind++) kinds[kind] = (Kind)kind;
    if (_i % 2)
        kinds[kind_named("water")] = kind_named("ice"), kinds[kind_named("sand")] = KIND_AIR;
    for (int y = 0; y < world_height(clip); y++)
        for (int x = 0; x < world_width(clip); x++) {
            Cell cell = world_get(clip, x, y);
            cell.kind = kinds[cell.kind], cell.holds = kinds[cell.holds];
            if (cell.kind != KIND_AIR) world_set(expected, corner.x + x, corner.y + y, cell);
        }
    world_paste_cells(world, corner, clip, kinds);
    assert_alike(world, expected);
    world_free(clip);
}

// A cell that is like the one before it is not checked again.
TEST(an_import_finds_one_bad_cell_among_many_alike) {
    enum { WIDTH = 27, SHADE = 1, VX = 2, AMOUNT_HIGH = 5, HEAT_HIGH = 7 };
    const struct {
        const char *material;
        int plane, value;
    } faults[] = {{"stone", SHADE, 3},      {"water", SHADE, 4},      {"air", SHADE, 1},
                  {"stone", VX, 1},         {"sand", VX, 100},        {"air", AMOUNT_HIGH, 1},
                  {"sand", AMOUNT_HIGH, 0}, {"sand", HEAT_HIGH, 0x7f}};
    Kind kinds[MAX_KINDS + 1];
    for (int kind = 0; kind <= MAX_KINDS; kind++) kinds[kind] = (Kind)kind;
    const Rect row = {0, 0, WIDTH, 1};
    World *world = empty_world(WIDTH, 1, 1);
    for (int i = 0; i < COUNT_OF(faults) * WIDTH; i++) {
        uint8_t bytes[CELL_BYTES * WIDTH];
        fill(world, faults[i / WIDTH].material, row);
        world_export(world, row, bytes);
        ck_assert(world_import(world, row, bytes, kinds));
        bytes[faults[i / WIDTH].plane * WIDTH + i % WIDTH] = (uint8_t)faults[i / WIDTH].value;
        ck_assert_msg(!world_import(world, row, bytes, kinds), "fault %d at %d", i / WIDTH,
                      i % WIDTH);
    }
    world_free(world);
}
