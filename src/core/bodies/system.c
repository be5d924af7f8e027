// A tick of the bodies.
#include "core/system.h"

#include "core/bodies/bodies.h"

static void step(World *world) {
    if (world->bodies) bodies_check(world);
    bodies_set(world);
    if (!world->bodies) return;
    bodies_take_pushes(world);
    bodies_survey(world);
    if (!world->bodies->awake.count) return;
    bodies_weigh(world);
    bodies_solve(world);
    ties_strain(world);
    bodies_stamp(world);
    bodies_lull(world);
    bodies_mend(world);
}

static int awake(const World *world) {
    const Bodies *bodies = world->bodies;
    if (!bodies) return 0;
    int count = bodies->pushes.count;
    for (int index = 1; index < bodies->all.count; index++)
        count += body_of(world, index)->structure && !body_of(world, index)->asleep;
    return count;
}

const System body_system = {
    .step = step,
    .awake = awake,
    .write = bodies_write,
    .read = bodies_read,
    .resized = bodies_resized,
    .release = bodies_close,
};
