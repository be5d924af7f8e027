// Reactions between neighbours. kernel/react.c finds the cells that may have one.
#include "core/kernel.h"
#include "core/rules/rule.h"
#include "core/system.h"

bool reaction_try(RuleContext *ctx, const Reaction *reaction) {
    Offset with;
    if (!ctx_try_side(ctx, reaction->with, reaction->chance, &with)) return false;
    // What dissolves in a film is used up only now and then, so that on average none is lost.
    const Cell other = ctx_get(ctx, with);
    const bool spared = reaction->into == KIND_AIR && !reaction->keeps_other &&
                        other.kind != KIND_AIR && ctx_random(ctx, AMOUNT_FULL) >= other.amount;
    if (!reaction->keeps_other) ctx_convert(ctx, with, reaction->other_into);
    if (reaction->into != ctx->kind && !spared) ctx_convert(ctx, HERE, reaction->into);
    return true;
}

static void reactions_step(World *world) {
    if (world->planes_in_use > PLAIN_PLANES) world->kernel->react(world);
}

const System reaction_system = {.step = reactions_step};
