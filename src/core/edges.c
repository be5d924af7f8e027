// Changing what lies beyond a world.
#include "core/system.h"

#include <string.h>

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
