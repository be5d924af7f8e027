// A world's size, clock and edges.
#include "core/world.h"

bool world_size_is_valid(int64_t width, int64_t height) {
    return width >= 1 && height >= 1 && width <= WORLD_MAX_SIDE && height <= WORLD_MAX_SIDE &&
           width * height <= WORLD_MAX_CELLS;
}

void world_wake_all(World *world) {
    marks_add_area(&world->marks, (Rect){0, 0, world->width, world->height}, WAKE_ALL);
}

const Materials *world_materials(const World *world) {
    return &world->materials;
}

int world_width(const World *world) {
    return world->width;
}

int world_height(const World *world) {
    return world->height;
}

uint64_t world_tick(const World *world) {
    return world->tick;
}

uint64_t world_seed(const World *world) {
    return world->seed;
}

void world_set_seed(World *world, uint64_t seed) {
    world->seed = seed;
}

Edges world_edges(const World *world) {
    return world->edges;
}

// Powders and liquids are numbered together, by density.
bool world_floats_powder(const World *world) {
    bool has_powder = false;
    for (int kind = 0; world->traits[kind] < TRAIT_SOLID; kind++) {
        if (!world->present[kind]) continue;
        if (has_powder && world->traits[kind] < TRAIT_POWDER) return true;
        has_powder = world->traits[kind] >= TRAIT_POWDER;
    }
    return false;
}
