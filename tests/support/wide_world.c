#include "support/wide_world.h"

#define LOOSE "stone", "dirt", "sand", "snow", "water", "water", "oil", "gas", "smoke"

static void add_every_material(World *world, uint64_t *state) {
    const Materials *materials = builtin_materials();
    const char *names[MAX_KINDS + 1] = {NULL};
    for (int kind = 1, count = 0; kind < materials->count; kind++)
        if (!materials->of[kind].hidden) names[count++] = materials->of[kind].name;
    add_random_shapes(world, names, state);
}

World *wide_world(int seed) {
    uint64_t state = seed;
    const int width = WIDE + random_below(&state, seed % 4 == 1 ? 1600 : 200);
    World *world = empty_world(width, 20 + random_below(&state, 20), seed);
    world_set_edges(world, (Edges)(seed / 3 % (EDGES_WRAP + 1)));
    if (seed % 3 == 0)
        add_every_material(world, &state);
    else
        add_random_shapes(world, seed % 3 == 1 ? ROWS(LOOSE) : ROWS(BURNING), &state);
    for (int x = 0; x < width; x += 64)
        world_blow(world, x, 12, 8, x % 192 ? SPEED_MAX : -SPEED_MAX, SPEED_UNIT);
    return world;
}
