// A tick of the bodies.
#include "core/system.h"

#include "core/bodies/broadphase.h"
#include "core/bodies/budget.h"
#include "core/bodies/collapse.h"
#include "core/bodies/create.h"
#include "core/bodies/crowd.h"
#include "core/bodies/forces.h"
#include "core/bodies/fracture.h"
#include "core/bodies/heap.h"
#include "core/bodies/hinge.h"
#include "core/bodies/push.h"
#include "core/bodies/raster.h"
#include "core/bodies/save.h"
#include "core/bodies/set.h"
#include "core/bodies/sleep.h"
#include "core/bodies/solver.h"
#include "core/bodies/support.h"
#include "core/bodies/tie.h"
#include "core/bodies/unwrap.h"

static void move_awake(World *world) {
    bodies_apply_forces(world);
    bodies_solve(world);
    ties_check_strain(world);
    if (!world->bodies->crowded) ties_drop_unanchored(world);
    bodies_rasterize(world);
    bodies_update_sleep(world);
    heaps_pack(world);
    hinges_catch(world);
    bodies_fracture(world);
    crowd_take_excess(world);
    ASSERT(bodies_own_their_cells(world));
}

static void step(World *world) {
    if (world->bodies) {
        world->bodies->making_work = 0;
        bodies_check_changes(world);
    }
    bodies_create(world);
    if (!world->bodies) return;
    bodies_apply_pushes(world);
    hinges_prepare(world);
    budget_set(world);
    crowd_step(world);
    if (!bodies_find_neighbours(world)) crowd_take_all(world);
    if (world->bodies->awake.count) move_awake(world);
    bodies_clear_pressure(world);
}

static int awake(const World *world) {
    const Bodies *bodies = world->bodies;
    if (!bodies) return 0;
    int count = bodies->pushes.count;
    EACH_BODY(world, index, body) count += body_is_active(body) || body->sleep.marked;
    return count;
}

const System body_system = {
    .step = step,
    .awake = awake,
    .tag = "BODY",
    .write = bodies_write,
    .read = bodies_read,
    .read_v1 = bodies_read_v1,
    .resized = bodies_resized,
    .unwrapped = bodies_unwrapped,
    .release = bodies_free,
};

static void step_collapse(World *world) {
    collapse_apply(world, false);
}

static void write_collapse(const World *world, Writer *writer) {
    if (world->collapse_off) write_number(writer, true);
}

static void read_collapse(World *world, Reader *reader) {
    world->collapse_off = read_number(reader, false, true);
}

static void resize_collapse(World *world, int shift) {
    (void)shift;
    support_free(world);
}

static void release_collapse(World *world) {
    support_free(world);
    free(world->removed.items);
    world->removed.items = NULL;
    world->removed.capacity = 0;
    free(world->undermined.items);
    world->undermined.items = NULL;
    world->undermined.capacity = 0;
    world->collapse_off = false;
}

const System collapse_system = {
    .step = step_collapse,
    .tag = "FALL",
    .write = write_collapse,
    .read = read_collapse,
    .resized = resize_collapse,
    .release = release_collapse,
};
