#include "core/rules/deferred.h"

#include "core/list.h"
#include "core/system.h"

// Empty between ticks, so never saved.
typedef struct DeferredQueue {
    LIST(DeferredChange) list;
} DeferredQueue;

void deferred_add(const RuleContext *ctx, DeferredApply *apply, const Behaviour *behaviour,
                  unsigned value) {
    World *world = ctx->world;
    if (!world->deferred) world->deferred = calloc(1, sizeof *world->deferred);
    if (!world->deferred ||
        !LIST_ADD(world->deferred->list, (DeferredChange){*ctx, apply, behaviour, value}))
        world->out_of_memory = true;
}

bool deferred_try(RuleContext *ctx, const Behaviour *behaviour, DeferredApply *apply,
                  unsigned value) {
    if (ctx_chance(ctx, behaviour->chance)) deferred_add(ctx, apply, behaviour, value);
    return false;
}

void deferred_apply_all(World *world) {
    DeferredQueue *deferred = world->deferred;
    if (!deferred) return;
    for (int i = 0; i < deferred->list.count; i++) {
        DeferredChange *change = &deferred->list.items[i];
        if (ctx_kind(&change->ctx, HERE) == change->ctx.kind) change->apply(change);
    }
    deferred->list.count = 0;
}

static void release(World *world) {
    if (world->deferred) free(world->deferred->list.items);
    free(world->deferred);
}

const System deferred_system = {.step = deferred_apply_all, .release = release};
