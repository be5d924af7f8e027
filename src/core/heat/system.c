#include "core/heat/heat.h"

#include "core/heat/fuel.h"
#include "core/kernel.h"
#include "core/motion/motion.h"
#include "core/rules/state_change.h"
#include "core/system.h"

enum { SALT_STATE = 0x4ea7, POOR_CONDUCTION = 12 };

// In a poor conductor heat is so slow that one tick, a main one, can do the work of four.
static bool is_main_tick(const World *world) {
    return world->tick % TICKS_AT_ONCE == 0;
}

// What is left of its conduction for the ticks between. Both shares grow with the whole, so the
// poorer of two neighbours is the poorer in each tick.
static int16_t conduction_between(const Material *material) {
    const int left = TICKS_AT_ONCE * (material->conduction - POOR_CONDUCTION);
    return (int16_t)clamp_int(left / (TICKS_AT_ONCE - 1), 0, material->conduction);
}

Thermal heat_thermal(const World *world, const Material *material) {
    Thermal thermal = {conduction_between(material), 0, INT16_MIN, INT16_MAX};
    if (is_main_tick(world)) {
        thermal.conduction = (int16_t)(TICKS_AT_ONCE * material->conduction -
                                       (TICKS_AT_ONCE - 1) * thermal.conduction);
        thermal.cooling = material->cooling;
    } else if (!thermal.conduction) {
        return thermal;
    }
    if (material->below.chance) thermal.coldest = material->below.heat;
    if (material->above.chance) thermal.hottest = material->above.heat;
    if (material->ignition && material->ignition < thermal.hottest)
        thermal.hottest = material->ignition;
    return thermal;
}

// A drop sets only once it has landed, or it would hang in the air and dam what follows.
static void apply_change(RuleContext *ctx, const Change *change) {
    const bool sets = ctx->material->phase == PHASE_LIQUID &&
                      ctx->world->materials.of[change->into].phase == PHASE_SOLID;
    const bool falls =
        ctx_phase(ctx, BELOW) == PHASE_GAS || cell_vy(ctx->world, ctx_cell(ctx, HERE)) < VY_SINKING;
    int missed = CERTAIN - change->chance;
    for (int ticks = 1; !conduction_between(ctx->material) && ticks < TICKS_AT_ONCE; ticks *= 2)
        missed = missed * missed / CERTAIN;
    if (!(sets && falls) && ctx_roll(ctx, CERTAIN - missed)) state_change(ctx, HERE, change, true);
}

void heat_change_state(World *world, int x, int y) {
    RuleContext ctx = ctx_at(world, x, y, SALT_STATE);
    const Material *material = ctx.material;
    const int16_t heat = heat_at(world, x, y);
    marks_add(&world->marks, x, y, WAKE_HEAT);
    if (material->ignition && heat > material->ignition && fuel_breathes(&ctx, HERE))
        fuel_light(&ctx, HERE);
    else if (material->above.chance && heat > material->above.heat)
        apply_change(&ctx, &material->above);
    else if (material->below.chance && heat < material->below.heat)
        apply_change(&ctx, &material->below);
}

int16_t *heat_seam(const World *world, int strip) {
    strip %= strips_count(world);
    return strip || world->edges == EDGES_WRAP ? world->heat_seams + strip * world->height : NULL;
}

static void heat_step(World *world) {
    // Lively cells may make heat or keep state, so from the first of them all planes are in use.
    bool conducts = is_main_tick(world);
    for (int kind = 0; kind < world->materials.count; kind++) {
        if (!world->present[kind] && kind != KIND_AIR) continue;
        if (world->traits[kind] & TRAIT_LIVELY) world->planes_in_use = PLANE_COUNT;
        conducts |= conduction_between(&world->materials.of[kind]) > 0;
    }
    if (world->planes_in_use == PLAIN_PLANES) return;
    if (!is_main_tick(world)) marks_renew(&world->marks, WAKE_HEAT);
    if (!conducts) return;
    if (!world->heat_seams)
        world->heat_seams = calloc((size_t)strips_count(world) * world->height, sizeof(int16_t));
    if (world->heat_seams)
        strips_run(world, world->kernel->conduct, NULL);
    else
        world->out_of_memory = true;
}

static void release(World *world) {
    free(world->heat_seams);
    world->heat_seams = NULL;
}

const System heat_system = {.step = heat_step, .release = release};
