#include "support/trial.h"

// The width is no multiple of any vector's.
enum { WIDTH = 203, HEIGHT = 80, ROUNDS = 4, TICKS_A_ROUND = 60, PATCH_SIDE = 7 };

static int next_below(uint32_t *state, int bound) {
    *state = *state * 1664525 + 1013904223;
    return (int)(*state >> 16) % bound;
}

static void drop_patch(World *world, Kind kind, uint32_t *state) {
    const int left = next_below(state, WIDTH - PATCH_SIDE);
    const int bottom = next_below(state, HEIGHT - PATCH_SIDE);
    const int width = 1 + next_below(state, PATCH_SIDE);
    const int height = 1 + next_below(state, PATCH_SIDE);
    for (int y = bottom; y < bottom + height; y++)
        for (int x = left; x < left + width; x++)
            world_set(world, x, y, world_fresh(world, kind, x, y));
}

// Drops every material on the world, blows on it and lets it run.
static bool stir(World *world, uint32_t *state) {
    const Materials *materials = world_materials(world);
    for (int kind = 0; kind < materials->count; kind++)
        if (!materials->of[kind].hidden) drop_patch(world, (Kind)kind, state);
    world_blow(world, next_below(state, WIDTH), HEIGHT * 3 / 4, 12, SPEED_MAX, -SPEED_UNIT);
    return world_step(world, TICKS_A_ROUND);
}

bool trial_run(const Materials *materials, const char *kernel, uint64_t *hash) {
    uint32_t state = 1;
    bool ran = true;
    *hash = 0;
    for (int i = 0; ran && landscape_name(i); i++) {
        World *world = world_new(materials, WIDTH, HEIGHT, (uint64_t)i);
        ran = world && world_use_kernel(world, kernel) && world_generate(world, landscape_name(i));
        if (ran) world_set_edges(world, (Edges)(i % (EDGES_WRAP + 1)));
        for (int round = 0; ran && round < ROUNDS; round++) {
            ran = stir(world, &state);
            *hash = *hash * 31 + world_hash(world);
        }
        world_free(world);
    }
    return ran;
}
