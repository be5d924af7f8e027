// Rules for things that go off: charges and fuses.
#include "core/air/blast.h"
#include "core/gas/gas.h"
#include "core/heat/fuel.h"
#include "core/rules/cluster.h"
#include "core/rules/deferred.h"
#include "core/rules/rule.h"

#include <stdlib.h>

// Charges this near go off as one, which bounds the cost of a large one for each of its cells.
enum { CHARGE_REACH = 6 };

// An explosive, lit or not.
static const Material *explosive_at(const RuleContext *ctx, Offset at) {
    const Kind kind = ctx_kind(ctx, at);
    return &ctx->world->materials.of[kind == ctx->kind ? ctx_holds(ctx, at) : kind];
}

static bool is_charge(const RuleContext *ctx, Offset at, Selector lit) {
    return ctx_kind(ctx, at) == lit || ctx_material(ctx, at)->blast;
}

// The cell of a cluster that is nearest its middle, which a bent cluster may not cover.
static Offset middle_of(const Cluster *cluster) {
    Offset sum = HERE, best = HERE;
    for (int i = 0; i < cluster->count; i++) sum = offset_plus(sum, cluster->cells[i], 1);
    int nearest = INT32_MAX;
    for (int i = 0; i < cluster->count; i++) {
        const Offset away = offset_plus(sum, cluster->cells[i], -cluster->count);
        if (abs(away.x) + abs(away.y) >= nearest) continue;
        nearest = abs(away.x) + abs(away.y);
        best = cluster->cells[i];
    }
    return best;
}

static bool is_propellant(const Material *explosive) {
    return explosive->expansion && explosive->phase != PHASE_GAS;
}

static void detonate(DeferredChange *change) {
    RuleContext *ctx = &change->ctx;
    if (blast_must_wait(ctx->world)) return;
    Cluster charge;
    cluster_find(&charge, ctx, CHARGE_REACH, is_charge, ctx->kind);
    const Offset middle = middle_of(&charge);
    Blast blast = {
        ctx->x + middle.x, ctx->y + middle.y, 0, 1, behaviour_kind(change->behaviour, 0), false};
    // On a wrapped world narrower than the reach a cell is listed twice, and is flames by then.
    for (int i = 0; i < charge.count; i++) {
        const Offset at = charge.cells[i];
        const Material *explosive = explosive_at(ctx, at);
        blast.power += explosive->blast;
        blast.violence = max_int(blast.violence, explosive->blast);
        blast.shatters |= explosive->blast && !is_propellant(explosive);
        if (is_propellant(explosive))
            gas_release(ctx->world, ctx_x(ctx, at), ctx->y + at.y,
                        explosive->expansion * AMOUNT_FULL / 100);
        ctx_put(ctx, at, blast.flames);
    }
    blast_spread(ctx->world, &blast);
}

// Goes off with the blast of what it was before it was lit, and leaves flames.
static bool explode(RuleContext *ctx, const Behaviour *behaviour) {
    return deferred_try(ctx, behaviour, detonate, 0);
}

// Lights when it loses so much speed at once. Its aux is the speed that it last had.
static bool shock(RuleContext *ctx, const Behaviour *behaviour) {
    const Cell cell = ctx_get(ctx, HERE);
    const int speed = max_int(abs(cell.vx), abs(cell.vy));
    if (cell.aux - speed >= behaviour->numbers[0]) return fuel_light(ctx, HERE);
    ctx_set_aux(ctx, speed >= behaviour->numbers[0] ? (unsigned)speed : 0);
    return false;
}

// Lights all around it when its life is up, and no sooner, so that a fuse keeps its pace.
static bool smoulder(RuleContext *ctx, const Behaviour *behaviour) {
    const unsigned life = ctx_aux(ctx, HERE);
    if (life > 1) {
        ctx_set_aux(ctx, life - 1);
        return false;
    }
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        const bool is_fuse = ctx_kind(ctx, at) == ctx_holds(ctx, HERE);
        if (is_fuse ? ctx_line_continues(ctx, at) : !ctx_corner_is_blocked(ctx, at))
            fuel_light(ctx, at);
    }
    ctx_put(ctx, HERE, behaviour_kind(behaviour, 0));
    return true;
}

const Rule explosive_rules[] = {
    {{"explode", "m"}, .act = explode},
    {{"shock", "n"}, .act = shock},
    {{"smoulder", "m"}, .act = smoulder},
    {.act = NULL},
};
