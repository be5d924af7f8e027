// The rule `burn`, as far as it goes cell by cell. kernel/burn.c does the rest, and calls these.
// The behaviour names the flames, the remains, and how many times in a hundred those are left.
#pragma once

#include "core/rules/context.h"

enum { SMOTHER_CHANCE = CERTAIN / 5 }; // in a turn with no air at any side

// How many ticks of its life one turn stands for.
static inline int burn_ticks(const Behaviour *behaviour) {
    return CERTAIN / behaviour->chance;
}

// Uses the oxygen of a turn, and returns whether there was any. With none, the cell only glows for
// a while, and flares up again if air is let in.
bool burn_oxygen(RuleContext *ctx, const Behaviour *behaviour);
// Puts a flame in the air at one side.
void burn_give_flame(RuleContext *ctx, const Behaviour *behaviour);
// Puts it out, unless air or a flame touches it.
void burn_smother(RuleContext *ctx, const Behaviour *behaviour);
// At the end of its life.
void burn_out(RuleContext *ctx, const Behaviour *behaviour);
