#include "core/rules/deferred.h"

#include "core/list.h"
#include "core/system.h"
#include "core/workers.h"

enum { MOST_IN_TURN = 8192 }; // in a world of one budget

// Empty between ticks, so never saved.
typedef struct DeferredQueue {
    LIST(DeferredChange) list;
    int taking_turns;
} DeferredQueue;

// The change may have come from a stand-in for the world.
static void enqueue(World *world, const void *argument) {
    DeferredChange change = *(const DeferredChange *)argument;
    change.ctx.world = world;
    change.ctx.material = &world->materials.of[change.ctx.kind];
    if (!world->deferred) world->deferred = calloc(1, sizeof *world->deferred);
    if (world->deferred && LIST_ADD(world->deferred->list, change))
        world->deferred->taking_turns += change.takes_turns;
    else
        world->out_of_memory = true;
}

void deferred_add(const RuleContext *ctx, DeferredApply *apply, const Behaviour *behaviour,
                  unsigned value) {
    const DeferredChange change = {*ctx, apply, behaviour, value, false};
    CHANGE_SHARED(ctx->world, enqueue, change);
}

bool deferred_try(RuleContext *ctx, const Behaviour *behaviour, DeferredApply *apply,
                  unsigned value) {
    if (ctx_chance(ctx, behaviour->chance)) deferred_add(ctx, apply, behaviour, value);
    return false;
}

bool deferred_try_in_turn(RuleContext *ctx, const Behaviour *behaviour, DeferredApply *apply) {
    if (!ctx_chance(ctx, behaviour->chance)) return false;
    const DeferredChange change = {*ctx, apply, behaviour, 0, true};
    CHANGE_SHARED(ctx->world, enqueue, change);
    return false;
}

void deferred_apply_all(World *world) {
    DeferredQueue *deferred = world->deferred;
    if (!deferred) return;
    const uint32_t turns = MOST_IN_TURN * world_budgets(world);
    for (int i = 0; i < deferred->list.count; i++) {
        DeferredChange *change = &deferred->list.items[i];
        if (change->takes_turns && ctx_random(&change->ctx, deferred->taking_turns) >= turns)
            continue;
        if (ctx_kind(&change->ctx, HERE) == change->ctx.kind) change->apply(change);
    }
    deferred->list.count = deferred->taking_turns = 0;
}

static void release(World *world) {
    if (world->deferred) free(world->deferred->list.items);
    free(world->deferred);
    world->deferred = NULL;
}

const System deferred_system = {.step = deferred_apply_all, .release = release};
