// Anything may lie at any kind of edge, and face any way. The core's assertions stop a rule that
// reads too far beyond one.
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
