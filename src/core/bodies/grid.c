#include "core/bodies/grid.h"

int owner_beyond(const World *world, Point at) {
    return in_world(world, at) ? *owner_slot(world, at) : GROUND;
}

int phase_beyond(const World *world, Point at) {
    if (in_world(world, at)) return cell_phase(world, cell_at(world, at.x, at.y));
    return world->edges == EDGES_OPEN && at.y < world->height ? TRAIT_AIR : TRAIT_SOLID;
}
