// Anything may lie at any kind of edge, and face any way. The core's assertions stop a rule that
// reads too far beyond one.
#include "core/bodies/set.h"
#include "room/clip.h"
#include "support/picture.h"

enum { LONGEST_SIDE = 14, SEEDS = 6, TICKS = 60 };

static const char *any_material(uint64_t *state) {
    const Materials *materials = builtin_materials();
    const Material *material = &materials->of[random_below(state, materials->count)];
    return material->hidden ? "air" : material->name;
}

// So small that every cell is near an edge. Matter is added as it runs, as an open one soon
// empties.
static void run_tiny_world(const char *material, Edges edges, uint64_t seed) {
    uint64_t state = seed;
    const int width = 1 + random_below(&state, LONGEST_SIDE);
    const int height = 1 + random_below(&state, LONGEST_SIDE);
    World *world = empty_world(width, height, seed);
    world_set_edges(world, edges);
    const char *const other = any_material(&state), *const third = any_material(&state);
    const char *const names[] = {material, material, "air", "air", "water", "sand", other, third};
    for (int i = 0; i < width * height; i++) {
        fill(world, names[random_below(&state, COUNT_OF(names))],
             (Rect){i % width, i / width, 1, 1});
        world_aim(world, i % width, i / width, (Facing)random_below(&state, FACINGS));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        for (int x = 0; x < width; x++) {
            const int y = random_below(&state, height);
            if (!world_get(world, x, y).kind)
                fill(world, x % 2 ? "water" : "sand", (Rect){x, y, 1, 1});
        }
        ck_assert(world_step(world, 1));
    }
    world_free(copy_world(world)); // an import refuses what is out of range
    world_free(world);
}

TEST_EACH(every_material_may_lie_at_an_edge, EDGES_WRAP + 1) {
    const Materials *materials = builtin_materials();
    for (int kind = 1; kind < materials->count; kind++)
        for (int seed = 0; seed < SEEDS && !materials->of[kind].hidden; seed++)
            run_tiny_world(materials->of[kind].name, (Edges)_i, kind * SEEDS + seed);
}

TEST_EACH(a_pump_throws_water_over_an_open_edge, FACINGS) {
    enum { SIDE = 9, MIDDLE = SIDE / 2 };
    const Point ways[FACINGS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, way = ways[_i];
    const Point pump = {MIDDLE + MIDDLE * way.x, MIDDLE + MIDDLE * way.y};
    World *world = empty_world(SIDE, SIDE, 1);
    world_set_edges(world, EDGES_OPEN);
    fill(world, "wall", (Rect){0, 0, SIDE, SIDE});
    fill(world, "pump", (Rect){pump.x, pump.y, 1, 1});
    world_aim(world, pump.x, pump.y, (Facing)_i);
    fill(world, "water", (Rect){pump.x - way.x, pump.y - way.y, 1, 1});
    settle(world, 100);
    ck_assert_int_eq(amount_of(world, "water"), 0);
    world_free(world);
}

enum { WRAPPED = 60, GROWTH = 10 };

// Ten cells of it lie at each side of the edge, or else a hinge at one side holds it at the other.
static World *lying_across_the_edge(const char *material, bool pinned) {
    World *world = empty_world(WRAPPED, 9, 1);
    world_set_edges(world, EDGES_WRAP);
    fill(world, "wall", (Rect){0, 0, WRAPPED, 1});
    const int y = pinned ? 1 : 2; // rope would tie itself to the floor
    fill(world, material, (Rect){WRAPPED - 10, y, 10, 1});
    fill(world, pinned ? "hinge" : material, (Rect){0, y, pinned ? 1 : 10, 1});
    settle(world, 2000);
    ck_assert_int_eq(world->bodies->pins.count, pinned);
    return world;
}

TEST_EACH(what_lies_across_a_wrapped_edge_stays_put_when_the_sides_part, 12) {
    const char *material = _i % 3 ? "block" : "rope";
    World *world = lying_across_the_edge(material, _i % 3 == 2);
    const int change = _i / 3, shift = change < 2 ? 0 : GROWTH;
    if (change < 2) world_set_edges(world, change ? EDGES_OPEN : EDGES_SOLID);
    if (change == 2) ck_assert(world_resize(world, WRAPPED + 2 * GROWTH, 9, GROWTH));
    if (change == 3) {
        World *clip = clip_copy(world, (Rect){0, 0, WRAPPED, 9}, TURN_NONE);
        world_free(world);
        world = empty_world(WRAPPED + 2 * GROWTH, 9, 1);
        clip_paste(clip, world, (Point){GROWTH, 0});
        world_free(clip);
    }
    ck_assert(!world->bodies || !world->bodies->pins.count);
    assert_one_result(world, 400);
    ck_assert_int_eq(cells_in(world, material, (Rect){shift + WRAPPED - 11, 1, 12, 2}), 10);
    ck_assert_int_eq(cells_in(world, material, (Rect){shift - 1, 1, 12, 2}), _i % 3 == 2 ? 0 : 10);
    world_free(world);
}

TEST(rope_that_winds_round_a_wrapped_world_can_be_saved) {
    World *world = empty_world(200, 160, 1);
    world_set_edges(world, EDGES_WRAP);
    for (int y = 0; y < 150; y += 3)
        world_edit(world, &(Edit){0, y, 199, y + 2, .size = 1, .kind = kind_named("rope")});
    world_step(world, 8);
    world_free(copy_world(world));
    world_free(world);
}
