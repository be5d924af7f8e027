#include "core/heat/heat.h"

#include "core/heat/fuel.h"
#include "core/kernel.h"
#include "core/system.h"

enum { SALT_STATE = 0x4ea7 };

Thermal heat_thermal(const Material *material) {
    Thermal thermal = {material->conduction, material->cooling, INT16_MIN, INT16_MAX};
    if (material->below.chance) thermal.coldest = material->below.heat;
    if (material->above.chance) thermal.hottest = material->above.heat;
    if (material->ignition && material->ignition < thermal.hottest)
        thermal.hottest = material->ignition;
    return thermal;
}

// A solid fills its cell however little of it there is. So a film that sets adds itself to one that
// set before it, or a trickle would freeze into a glacier.
static bool joins_crust(RuleContext *ctx, Cell film) {
    const World *world = ctx->world;
    if (film.amount == AMOUNT_FULL || world->materials.of[film.kind].phase != PHASE_SOLID)
        return false;
    Offset at;
    if (!ctx_pick(ctx, ctx_matching(ctx, SIDES, film.kind), &at)) return false;
    Cell crust = ctx_get(ctx, at);
    crust.amount += film.amount;
    if (crust.amount > AMOUNT_FULL) return false;
    ctx_set(ctx, at, crust);
    ctx_convert(ctx, HERE, KIND_AIR);
    return true;
}

static void apply_change(RuleContext *ctx, const Change *change, int16_t heat) {
    Offset place = HERE;
    if (!ctx_roll(ctx, change->chance)) return;
    if (change->residue != KIND_AIR && !ctx_find_outlet(ctx, &place)) return;
    Cell cell = ctx_converted(ctx, HERE, change->into);
    if (change->residue == KIND_AIR && joins_crust(ctx, cell)) return;
    cell.heat = heat;
    ctx_set(ctx, place, cell);
    if (change->residue == KIND_AIR) return;
    // A film leaves a whole grain only now and then.
    ctx_put(ctx, HERE, ctx_random(ctx, AMOUNT_FULL) < cell.amount ? change->residue : KIND_AIR);
}

void heat_change_state(World *world, int x, int y) {
    RuleContext ctx = ctx_at(world, x, y, SALT_STATE);
    const Material *material = ctx.material;
    const int16_t heat = heat_at(world, x, y);
    marks_add(&world->marks, x, y, WAKE_HEAT);
    if (material->ignition && heat > material->ignition && fuel_breathes(&ctx, HERE))
        fuel_light(&ctx, HERE);
    else if (material->above.chance && heat > material->above.heat)
        apply_change(&ctx, &material->above, heat);
    else if (material->below.chance && heat < material->below.heat)
        apply_change(&ctx, &material->below, heat);
}

static void heat_step(World *world) {
    // Lively cells may make heat or keep state, so from the first of them all planes are in use.
    for (int kind = 0; kind < world->materials.count; kind++)
        if (world->present[kind] && world->traits[kind] & TRAIT_LIVELY)
            world->planes_in_use = PLANE_COUNT;
    if (world->planes_in_use > PLAIN_PLANES) world->kernel->conduct(world);
}

const System heat_system = {.step = heat_step};
