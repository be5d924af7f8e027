// Changes that wait for the end of a pass. A rule that reaches far, or that must see its
// neighbours as they were, leaves a change: done at once, it could set off a cell that is asleep.
#pragma once

#include "core/rules/context.h"

typedef struct DeferredChange DeferredChange;
typedef void DeferredApply(DeferredChange *change);

struct DeferredChange {
    RuleContext ctx;
    DeferredApply *apply;
    const Behaviour *behaviour;
    unsigned value;
};

void deferred_add(const RuleContext *ctx, DeferredApply *apply, const Behaviour *behaviour,
                  unsigned value);
// Adds one by the behaviour's chance. Returns false, as a rule does whose cell is still there.
bool deferred_try(RuleContext *ctx, const Behaviour *behaviour, DeferredApply *apply,
                  unsigned value);
// Carries them out in order, but for any whose cell has become something else.
void deferred_apply_all(World *world);
