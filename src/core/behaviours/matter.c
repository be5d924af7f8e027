// Rules that make, copy, age and remove matter.
#include "core/heat/heat.h"
#include "core/rules/rule.h"

// Puts a material in the air at its side.
static bool emit(RuleContext *ctx, const Behaviour *behaviour) {
    Offset side;
    if (ctx_try_side(ctx, KIND_AIR, behaviour->chance, &side))
        ctx_put(ctx, side, behaviour_kind(behaviour, 0));
    return false;
}

// Throws a material upward, from the top of whatever lies on it. It melts through its own crust.
static bool spout(RuleContext *ctx, const Behaviour *behaviour) {
    const Kind kind = behaviour_kind(behaviour, 0);
    const Material *cover = ctx_material(ctx, ABOVE);
    if (cover->phase == PHASE_SOLID && cover->above.into != kind) return false;
    if (!ctx_chance(ctx, behaviour->chance)) return false;
    Offset outlet;
    if (ctx_find_outlet(ctx, &outlet) || ctx_material(ctx, outlet)->above.into == kind) {
        const Cell cell = ctx_fresh(ctx, HERE, kind);
        ctx_set(ctx, outlet, ctx_toss(ctx, cell, behaviour->numbers[0]));
    }
    return false;
}

static bool become(RuleContext *ctx, const Behaviour *behaviour) {
    ctx_convert(ctx, HERE, behaviour_kind(behaviour, 0));
    return true;
}

static Remains decayed(const Behaviour *behaviour) {
    return (Remains){behaviour_kind(behaviour, 0), CERTAIN};
}

// Returns to its material's own heat.
static bool hold(RuleContext *ctx, const Behaviour *behaviour) {
    (void)behaviour;
    heat_set(ctx->world, ctx->x, ctx->y, ctx->material->heat);
    return false;
}

// Turns into another material under the sky, or beside more of that one.
static bool gather(RuleContext *ctx, const Behaviour *behaviour) {
    const bool gathers =
        ctx->y == ctx->world->height - 1 || ctx_touching(ctx, behaviour->materials[0]);
    return gathers && ctx_chance(ctx, behaviour->chance) && become(ctx, behaviour);
}

static bool drain(RuleContext *ctx, const Behaviour *behaviour) {
    for (unsigned sides = ctx_where(ctx, SIDES, ctx_is_loose); sides;) {
        const Offset side = direction_offset(direction_take(&sides));
        if (ctx_chance(ctx, behaviour->chance)) ctx_put(ctx, side, KIND_AIR);
    }
    return false;
}

// What a blank clone is to copy: what the clones beside it copy, or else something loose that
// touches it.
static Kind find_model(RuleContext *ctx) {
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        const Kind model = ctx_kind(ctx, at) == ctx->kind ? ctx_holds(ctx, at) : KIND_AIR;
        if (model != KIND_AIR && ctx_line_continues(ctx, at)) return model;
    }
    Offset side;
    return ctx_pick(ctx, ctx_where(ctx, SIDES, ctx_is_loose), &side) ? ctx_kind(ctx, side)
                                                                     : KIND_AIR;
}

static bool copy(RuleContext *ctx, const Behaviour *behaviour) {
    Cell cell = ctx_get(ctx, HERE);
    if (cell.holds != KIND_AIR)
        return emit(ctx, &(Behaviour){.chance = behaviour->chance, .materials = {cell.holds}});
    cell.holds = find_model(ctx);
    if (cell.holds != KIND_AIR) ctx_set(ctx, HERE, cell);
    return false;
}

static bool is_foreign_matter(const RuleContext *ctx, Offset at) {
    return ctx_kind(ctx, at) != ctx->kind && ctx_phase(ctx, at) != PHASE_GAS &&
           ctx_in_world(ctx, at);
}

// Eats anything but gas, itself and what is proof against it. So many bites use up a full cell.
static bool corrode(RuleContext *ctx, const Behaviour *behaviour) {
    unsigned sides = ctx_where(ctx, SIDES, is_foreign_matter);
    sides &= ~ctx_matching(ctx, sides, behaviour->materials[0]);
    Offset side;
    if (!ctx_pick(ctx, sides, &side) || !ctx_chance(ctx, behaviour->chance)) return false;

    const int bites = max_int(behaviour->numbers[0], 1);
    const uint16_t cost = (uint16_t)((AMOUNT_FULL + bites - 1) / bites);
    Cell cell = ctx_get(ctx, HERE);
    if (ctx_random(ctx, cost) < cell.amount) ctx_put(ctx, side, KIND_AIR);
    if (cell.amount <= cost) {
        ctx_convert(ctx, HERE, behaviour_kind(behaviour, 1));
        return true;
    }
    cell.amount -= cost;
    ctx_set(ctx, HERE, cell);
    return false;
}

const Rule matter_rules[] = {
    {{"emit", "m"}, .act = emit},
    {{"spout", "mn"}, .act = spout},
    {{"become", "m"}, .act = become, .trigger = BY_CHANCE},
    {{"decay", "m"}, .act = become, .trigger = BY_AGE, .is_gradual = true, .remains = decayed},
    {{"hold", ""}, .act = hold, .trigger = BY_CHANCE},
    {{"gather", "m"}, .act = gather, .trigger = NEAR_OR_SKY},
    {{"drain", ""}, .act = drain},
    {{"clone", ""}, .act = copy},
    {{"corrode", "snm"}, .act = corrode},
    {.act = NULL},
};
