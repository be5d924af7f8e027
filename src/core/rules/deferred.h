// Changes that wait for the end of a pass. A rule defers a change that reaches beyond its eight
// neighbours, as it could otherwise affect a sleeping cell whose turn is still to come. It also
// defers one when other cells must see the old state.
#pragma once

#include "core/rules/context.h"

typedef struct DeferredChange DeferredChange;
typedef void DeferredApply(DeferredChange *change);

struct DeferredChange {
    RuleContext ctx;
    DeferredApply *apply;
    const Behaviour *behaviour;
    unsigned value;
    bool takes_turns;
};

void deferred_add(const RuleContext *ctx, DeferredApply *apply, const Behaviour *behaviour,
                  unsigned value);
// Adds one by the behaviour's chance. Returns false, so that a rule can return its result.
bool deferred_try(RuleContext *ctx, const Behaviour *behaviour, DeferredApply *apply,
                  unsigned value);
// The same for a change that is made afresh in each tick. If a tick has far more of those than any
// machine would need, each is made only by chance.
bool deferred_try_in_turn(RuleContext *ctx, const Behaviour *behaviour, DeferredApply *apply);
// Applies them in order, skipping any whose cell has become another material.
void deferred_apply_all(World *world);
