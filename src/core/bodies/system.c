// A tick of the bodies.
#include "core/system.h"

#include "core/bodies/broadphase.h"
#include "core/bodies/create.h"
#include "core/bodies/forces.h"
#include "core/bodies/fracture.h"
#include "core/bodies/push.h"
#include "core/bodies/raster.h"
#include "core/bodies/save.h"
#include "core/bodies/set.h"
#include "core/bodies/sleep.h"
#include "core/bodies/solver.h"
#include "core/bodies/tie.h"

static void step(World *world) {
    if (world->bodies) bodies_check_changes(world);
    bodies_create(world);
    if (!world->bodies) return;
    bodies_apply_pushes(world);
    bodies_find_neighbours(world);
    if (!world->bodies->awake.count) return;
    bodies_apply_forces(world);
    bodies_solve(world);
    ties_check_strain(world);
    bodies_rasterize(world);
    bodies_update_sleep(world);
    bodies_fracture(world);
    ASSERT(bodies_own_their_cells(world));
}

static int awake(const World *world) {
    const Bodies *bodies = world->bodies;
    if (!bodies) return 0;
    int count = bodies->pushes.count;
    for (int index = 1; index < bodies->all.count; index++)
        count += body_of(world, index)->structure && !body_of(world, index)->sleep.asleep;
    return count;
}

const System body_system = {
    .step = step,
    .awake = awake,
    .tag = "BODY",
    .write = bodies_write,
    .read = bodies_read,
    .resized = bodies_resized,
    .release = bodies_free,
};
