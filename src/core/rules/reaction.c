// Reactions between neighbours. kernel/react.c finds the cells that may have one.
#include "core/kernel.h"
#include "core/rules/rule.h"
#include "core/rules/state_change.h"
#include "core/system.h"

// The cell is used up as it changes its neighbour, as salt is by water. Equal amounts of the two
// take part, and the product takes the place of whichever has none left.
static void dissolve(const RuleContext *ctx, Offset with, Kind product) {
    const bool runs_out = ctx_amount(ctx, HERE) < ctx_amount(ctx, with);
    const Offset lesser = runs_out ? HERE : with, greater = runs_out ? with : HERE;
    Cell made = ctx_converted(ctx, with, product), rest = ctx_get(ctx, greater);
    made.amount = (uint16_t)ctx_amount(ctx, lesser);
    rest.amount -= made.amount;
    ctx_set(ctx, lesser, made);
    ctx_set(ctx, greater, rest.amount ? rest : (Cell){.heat = rest.heat});
}

// A reaction that boils a solution leaves the same residue as heat would.
static void convert(RuleContext *ctx, Offset at, Kind into) {
    const Change *boiling = &ctx_material(ctx, at)->above;
    const Change plain = {.into = into};
    state_change(ctx, at, boiling->chance && boiling->into == into ? boiling : &plain, false);
}

bool reaction_try(RuleContext *ctx, const Reaction *reaction) {
    unsigned sides = ctx_matching(ctx, SIDES, reaction->with);
    const bool dissolves = reaction->into == KIND_AIR && !reaction->keeps_other;
    if (dissolves) sides &= ~ctx_where(ctx, sides, ctx_is_frozen_solution); // it can take no more
    Offset with;
    if (!ctx_pick(ctx, sides, &with) || !ctx_chance(ctx, reaction->chance)) return false;
    if (dissolves && ctx_kind(ctx, with) != KIND_AIR) {
        dissolve(ctx, with, reaction->other_into);
        return true;
    }
    if (!reaction->keeps_other) convert(ctx, with, reaction->other_into);
    if (reaction->into != ctx->kind) convert(ctx, HERE, reaction->into);
    return true;
}

static void reactions_step(World *world) {
    if (world->planes_in_use > PLAIN_PLANES) strips_run(world, world->kernel->react, NULL);
}

const System reaction_system = {.step = reactions_step};
