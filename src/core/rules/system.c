// Reactions between neighbours. kernel/react.c finds the cells that may have one.
#include "core/system.h"
#include "core/kernel.h"
#include "core/rules/rule.h"

bool site_react(Site *site, const Reaction *reaction) {
    Offset with;
    if (!site_meets(site, reaction->with, reaction->chance, &with)) return false;
    // What dissolves in a film is used up only now and then, so that on average none is lost.
    const Cell other = site_get(site, with);
    const bool spared = reaction->into == KIND_AIR && !reaction->keeps_other &&
                        other.kind != KIND_AIR && site_random(site, AMOUNT_FULL) >= other.amount;
    if (!reaction->keeps_other) site_turn(site, with, reaction->other_into);
    if (reaction->into != site->kind && !spared) site_turn(site, HERE, reaction->into);
    return true;
}

static void reactions_step(World *world) {
    if (world->planes_in_use > PLAIN_PLANES) world->kernel->react(world);
}

const System reaction_system = {.step = reactions_step};
