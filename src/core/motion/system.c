#include "core/system.h"
#include "core/kernel.h"
#include "core/liquid/airlock.h"

#include <string.h>

// The kernel lets cells fall and drift into the halo; beyond an open edge they are lost.
static void clear_halo_row(World *world, int y) {
    if (!(world->marks.rows[y] & WAKE_MOTION)) return;
    for (int plane = 0; plane < world->planes_in_use; plane++)
        memset(plane_row(world, plane, y), 0, world->width);
}

static void step(World *world) {
    plugs_set(world, true);
    world->kernel->move(world);
    plugs_set(world, false);
    if (world->edges != EDGES_OPEN) return;
    for (int depth = 0; depth < HALO_ROWS; depth++) {
        clear_halo_row(world, -1 - depth);
        clear_halo_row(world, world->height + depth);
    }
}

static void release(World *world) {
    free(world->slides.items);
}

const System motion_system = {.step = step, .release = release};
