// Rules that make gas, or feed it to a fire.
#include "core/gas/gas.h"
#include "core/heat/fuel.h"
#include "core/rules/deferred.h"
#include "core/rules/rule.h"

// Lights the fuel around it when a fire is near, and takes so much life from what is burning. That
// uses it up, and leaves a flame.
static bool oxidise(RuleContext *ctx, const Behaviour *behaviour) {
    unsigned fires = ctx_matching(ctx, AROUND, behaviour->materials[0]);
    if (!fires || !ctx_chance(ctx, behaviour->chance)) return false;
    bool used = false;
    for (unsigned fuels = ctx_where(ctx, SIDES, fuel_is_at); fuels;)
        used |= fuel_light(ctx, direction_offset(direction_take(&fuels)));
    for (fires &= SIDES; fires;) {
        const Offset at = direction_offset(direction_take(&fires));
        if (ctx_phase(ctx, at) == PHASE_GAS) continue;
        Cell burning = ctx_get(ctx, at);
        burning.aux = (uint16_t)max_int(burning.aux - max_int(behaviour->numbers[0], 0), 1);
        ctx_set(ctx, at, burning);
        used = true;
    }
    if (used) ctx_put(ctx, HERE, behaviour_kind(behaviour, 1));
    return used;
}

static int oxygen_in(const Behaviour *behaviour) {
    return max_int(behaviour->numbers[0], 1) * AMOUNT_FULL;
}

// Others may have given the pocket enough since the rule asked.
static void give_oxygen(DeferredChange *change) {
    const RuleContext *ctx = &change->ctx;
    const int amount = oxygen_in(change->behaviour);
    if (!gas_lacks_oxygen(ctx->world, ctx->x, ctx->y, amount)) return;
    gas_breathe(ctx->world, ctx->x, ctx->y, -amount);
    ctx_put(ctx, HERE, KIND_AIR);
}

// Mixes into stale air, and gives it the oxygen of so many cells. A pocket wakes its cells when its
// air grows staler.
static bool freshen(RuleContext *ctx, const Behaviour *behaviour) {
    return gas_lacks_oxygen(ctx->world, ctx->x, ctx->y, oxygen_in(behaviour)) &&
           deferred_try(ctx, behaviour, give_oxygen, 0);
}

// While it is live, splits what it touches into two parts of one gas and one of another.
static bool electrolyse(RuleContext *ctx, const Behaviour *behaviour) {
    Offset side;
    if (ctx_aux(ctx, HERE) & AUX_ON &&
        ctx_try_side(ctx, behaviour->materials[0], behaviour->chance, &side))
        ctx_convert(ctx, side, behaviour_kind(behaviour, ctx_random(ctx, 3) ? 1 : 2));
    return false;
}

// Lets so many cells of gas out at once, by its chance, into the pocket above it. At other times
// it takes them slowly back, as magma does.
static bool belch(RuleContext *ctx, const Behaviour *behaviour) {
    const int amount = clamp_int(behaviour->numbers[0], 0, 10000) * AMOUNT_FULL;
    const int taken = (int)((int64_t)amount * behaviour->chance * 3 / CERTAIN);
    if (ctx_in_world(ctx, ABOVE))
        gas_evaporate(ctx->world, ctx->x, ctx->y + 1,
                      ctx_chance(ctx, behaviour->chance) ? amount : -taken);
    return false;
}

const Rule gas_rules[] = {
    {{"oxidise", "smn"}, .act = oxidise, .trigger = NEAR_MATERIAL},
    {{"freshen", "n"}, .act = freshen, .trigger = EVERY_TICK},
    {{"electrolyse", "smm"}, .act = electrolyse, .trigger = EVERY_TICK},
    {{"belch", "n"}, .act = belch, .trigger = EVERY_TICK},
    {.act = NULL},
};
