#include "core/system.h"

static void step(World *world) {
    (void)world;
}

const System air_system = {.step = step};

Wind world_wind(const World *world, int x, int y) {
    (void)world, (void)x, (void)y;
    return (Wind){0};
}

void world_blow(World *world, int x, int y, int radius, int vx, int vy) {
    (void)world, (void)x, (void)y, (void)radius, (void)vx, (void)vy;
}
