// A world's size, clock and edges.
#include "core/world.h"

#include "core/system.h"

#include <string.h>

bool world_size_is_valid(int64_t width, int64_t height) {
    return width >= 1 && height >= 1 && width <= WORLD_MAX_SIDE && height <= WORLD_MAX_SIDE &&
           width * height <= WORLD_MAX_CELLS;
}

static void fill_halo(World *world, int x, int y, int count, bool solid) {
    memset(plane_row(world, PLANE_KIND, y) + x, solid ? KIND_BORDER : KIND_AIR, count);
    memset(plane_row(world, PLANE_TRAITS, y) + x, solid ? TRAIT_SOLID : TRAIT_AIR, count);
}

void world_set_edges(World *world, Edges edges) {
    const bool unwraps = world->edges == EDGES_WRAP && edges != EDGES_WRAP;
    world->edges = edges;
    world->marks.wraps = edges == EDGES_WRAP;
    const int end = round_up(world->width, WIDEST_VECTOR) + HALO;
    for (int y = -HALO_ROWS; y < world->height + HALO_ROWS; y++) {
        if (y < 0 || y >= world->height) {
            fill_halo(world, -HALO, y, HALO + end, edges != EDGES_OPEN);
        } else {
            fill_halo(world, -HALO, y, HALO, edges == EDGES_SOLID);
            fill_halo(world, world->width, y, end - world->width, edges == EDGES_SOLID);
        }
    }
    world_wake_all(world);
    for (const System *const *system = systems; unwraps && *system; system++)
        if ((*system)->unwrapped) (*system)->unwrapped(world);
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
