#include "core/system.h"
#include "core/kernel.h"
#include "core/liquid/airlock.h"
#include "core/motion/motion.h"

#include <string.h>

// The kernel lets cells fall and drift into the halo; beyond an open edge they are lost.
static void clear_halo_row(World *world, int y) {
    if (!(world->marks.rows[y] & WAKE_MOTION)) return;
    for (int plane = 0; plane < world->planes_in_use; plane++)
        memset(plane_row(world, plane, y), 0, world->width);
}

static void release(World *world) {
    MotionState *motion = world->motion;
    for (int i = 0; motion && i < motion->count; i++) {
        free(motion->strips[i].slides.items);
        free(motion->strips[i].crossings.items);
    }
    free(motion);
    world->motion = NULL;
}

static bool prepare(World *world) {
    if (world->motion) return true;
    const int count = strips_count(world);
    world->motion = calloc(1, sizeof(MotionState) + (size_t)count * sizeof(StripMotion));
    if (world->motion) world->motion->count = count;
    world->out_of_memory |= !world->motion;
    return world->motion;
}

static void sweep(World *world, StripPass *pass) {
    MotionState *motion = world->motion;
    strips_run(world, pass, motion);
    for (int i = 0; i < motion->count; i++) ballistic_cross(world, &motion->strips[i]);
}

static bool needs_upward_sweep(const World *world) {
    const MotionState *motion = world->motion;
    for (int i = 0; i < motion->count; i++)
        if (motion->strips[i].slides.count || motion->strips[i].rising_count) return true;
    return world->phases & phase_bit(TRAIT_LIGHT_GAS);
}

static void step(World *world) {
    if (!prepare(world)) return;
    plugs_set(world, true);
    sweep(world, world->kernel->move_down);
    if (needs_upward_sweep(world)) sweep(world, world->kernel->move_up);
    plugs_set(world, false);
    if (world->edges != EDGES_OPEN) return;
    for (int depth = 0; depth < HALO_ROWS; depth++) {
        clear_halo_row(world, -1 - depth);
        clear_halo_row(world, world->height + depth);
    }
}

const System motion_system = {.step = step, .release = release};
