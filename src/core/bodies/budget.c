#include "core/bodies/budget.h"

#include "core/bodies/set.h"
#include "core/gas/gas.h"
#include "core/liquid/liquid.h"
#include "core/pores.h"

enum {
    ROPE_EXCUSED_PERCENT = 55,
    MOST_EXCUSED = 4096, // bodies
};

// Liquid among many small solids is made of as many columns.
static int count_wet_ledges(const Pores *pores) {
    int ledges = 0;
    for (int i = 0; pores && pores->ledges && i < pores->count; i++)
        ledges += pores->tiles[i].is.wet ? pores->tiles[i].is.ledges : 0;
    return ledges;
}

static int upkeep_of(const Body *body) {
    if (!body->structure || !body->sleep.asleep) return 0;
    return WORK_IDLE_BODY + body_cells_counted(body) * WORK_IDLE_CELL;
}

// Only what a save would hold is counted, and not what happens to be awake: laws 7 and 8.
void budget_set(World *world) {
    Bodies *bodies = world->bodies;
    int64_t others = bodies->making_work + (int64_t)WORK_LOOSE_CELL * bodies->loose.count +
                     (int64_t)WORK_CURRENT * liquid_count_currents(world) +
                     (int64_t)WORK_WET_LEDGE * count_wet_ledges(world->pores) +
                     (int64_t)WORK_GAS_CELL * gas_cells_pressed(world) +
                     (int64_t)WORK_POCKET * gas_count_sealed(world);
    EACH_BODY(world, index, body) others += upkeep_of(body);
    bodies->budget = (int)clamp_int64(WORK_SHARED - others, WORK_LEAST_BUDGET, WORK_BUDGET);
}

// Rope is stiff in the crowd, and soon packs into a heap by itself, so it may run over: by less,
// the busier the world is.
int64_t budget_excused(const World *world) {
    const Bodies *bodies = world->bodies;
    if (bodies->crowded || bodies->awake.count > MOST_EXCUSED) return 0;
    int64_t work = (int64_t)WORK_TIE * bodies->ties_solved;
    EACH_AWAKE(world, body) work += body->structure == STRUCTURE_ROPE ? body->crowd.work : 0;
    return work * ROPE_EXCUSED_PERCENT / 100 * (bodies->budget - WORK_LEAST_BUDGET) /
           (WORK_BUDGET - WORK_LEAST_BUDGET);
}

int64_t budget_spent(const World *world) {
    const Bodies *bodies = world->bodies;
    int64_t work =
        (int64_t)WORK_TIE * bodies->ties_solved + (int64_t)WORK_PIN * bodies->pins_solved;
    EACH_AWAKE(world, body) work += body->crowd.work;
    return work;
}
