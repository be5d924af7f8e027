// A tick: every system in turn.
#include "core/bodies/collapse.h"
#include "core/strips.h"
#include "core/system.h"
#include "core/workers.h"

#include <limits.h>

// Circuits come before motion, so that they can hold a spark on its wire.
// Liquid comes before motion, so that it can hold up the leg of a siphon.
// The watch for stalled liquid follows both, to tell their changes from all others.
// Heroes come just before bodies, which then feel their weight in the same tick.
// Collapse comes late, to see all that the others have destroyed. Trapped gas presses before
// anything moves, and is the last to look at the cells.
const System *const systems[] = {
    &pore_system,
    &gas_press_system,
    &circuit_system,
    &liquid_system,
    &motion_system,
    &stall_system,
    &hero_system,
    &body_system,
    &energy_system,
    &heat_system,
    &reaction_system,
    &deferred_system,
    &transfer_system,
    &air_system,
    &collapse_system,
    &gas_system,
    NULL,
};

static int awake_in_systems(const World *world) {
    int awake = 0;
    for (const System *const *system = systems; *system; system++)
        if ((*system)->awake) awake += (*system)->awake(world);
    return awake;
}

int world_awake(const World *world) {
    return marks_count_awake(&world->marks, INT_MAX) + awake_in_systems(world);
}

bool world_is_still(const World *world) {
    return !marks_any_awake(&world->marks) && !awake_in_systems(world);
}

static bool is_worth_sharing(const World *world) {
    const int least = world->least_shared - world->costly_runs;
    return world->threads > 1 && strips_count(world) > 1 &&
           marks_count_awake(&world->marks, least) >= least;
}

bool world_step(World *world, uint64_t ticks) {
    world->out_of_memory = false;
    for (; ticks && !world_is_still(world); ticks--) {
        world->busy = is_worth_sharing(world) && workers_prepare(world);
        world->costly_runs = 0;
        collapse_watch(world);
        for (const System *const *system = systems; *system; system++)
            if ((*system)->step) (*system)->step(world);
        marks_age(&world->marks);
        world->tick++;
    }
    world->busy = false;
    world->tick += ticks;
    return !world->out_of_memory;
}
