// Rules for weed and trees. Those for flowers are in flowers.c.
#include "core/behaviours/life.h"
#include "core/bodies/collapse.h"
#include "core/motion/motion.h"
#include "core/rules/cluster.h"
#include "core/rules/deferred.h"

enum {
    MAX_REACH = 16,
    // In the aux of a tree's growing tip, above its life.
    LEANS_LEFT = 0x4000,
    LEANS_RIGHT = 0x8000,
    CROWN_HEIGHT = 9, // a tip forks only when it has so little life left
    CROWN_RADIUS = 3,
};

static bool is_deep_enough(const RuleContext *ctx, Offset at) {
    return ctx_amount(ctx, at) >= AMOUNT_FULL / 4;
}

// Drinks a neighbour and grows in its place, unless more of its own lies within a reach ahead.
// Each crowded try costs a life, which comes back in a dry spell: so it branches, and then rests.
static bool creep(RuleContext *ctx, const Behaviour *behaviour) {
    unsigned wet = ctx_touching(ctx, behaviour->materials[0]);
    if (wet) wet = ctx_where(ctx, wet, is_deep_enough);
    const unsigned life = ctx_aux(ctx, HERE);
    Offset at;
    if (!ctx_pick(ctx, wet, &at))
        ctx_set_aux(ctx, (unsigned)ctx->material->life);
    else if (life == 0 || !ctx_chance(ctx, behaviour->chance))
        return false;
    else if (ctx_count_ahead(ctx, at, min_int(behaviour->numbers[0], MAX_REACH), ctx->kind))
        ctx_set_aux(ctx, life - 1);
    else
        ctx_convert(ctx, at, ctx->kind);
    return false;
}

static bool is_same(const RuleContext *ctx, Offset at, Selector kind) {
    return ctx_kind(ctx, at) == kind;
}

static void uproot(DeferredChange *change) {
    RuleContext *ctx = &change->ctx;
    if (!world_collapses(ctx->world)) return;
    Cluster plant;
    cluster_find(&plant, ctx, CLUSTER_REACH, is_same, ctx->kind);
    for (int i = 0; i < plant.count; i++)
        if (ctx_holds(ctx, plant.cells[i]) != KIND_AIR) return; // it has another root
    collapse_release_later(ctx->world, (Point){ctx->x, ctx->y - 1});
}

// Collapse sees only solids. So a cell that stands on powder holds that powder, as a root, and
// notices when it has gone.
static bool root(RuleContext *ctx, const Behaviour *behaviour) {
    const bool rooted = ctx_holds(ctx, HERE) != KIND_AIR;
    const Phase under = ctx_phase(ctx, BELOW);
    if (rooted ? under >= PHASE_POWDER
               : under != PHASE_POWDER || !ctx_matches(ctx, BELOW, behaviour->materials[0]))
        return false;
    if (!ctx_chance(ctx, behaviour->chance)) return false;
    Cell cell = ctx_get(ctx, HERE);
    cell.holds = rooted ? KIND_AIR : ctx_kind(ctx, BELOW);
    ctx_set(ctx, HERE, cell);
    if (rooted) deferred_add(ctx, uproot, behaviour, 0);
    return false;
}

static bool is_in_crown(const RuleContext *ctx, Offset at, Selector leaf) {
    return at.x * at.x + 2 * at.y * at.y <= CROWN_RADIUS * CROWN_RADIUS + 1 &&
           (ctx_is_free(ctx, at) || ctx_kind(ctx, at) == leaf);
}

static void come_into_leaf(DeferredChange *change) {
    RuleContext *ctx = &change->ctx;
    const Kind leaf = behaviour_kind(change->behaviour, 1);
    Cluster crown;
    cluster_find(&crown, ctx, CROWN_RADIUS, is_in_crown, leaf);
    for (int i = 0; i < crown.count; i++) ctx_put(ctx, crown.cells[i], leaf);
}

static bool can_branch_to(const RuleContext *ctx, Offset at, Kind leaf) {
    const bool open = ctx_phase(ctx, at) == PHASE_GAS || ctx_kind(ctx, at) == leaf ||
                      material_is_stalk(ctx_material(ctx, at));
    const bool is_walled =
        ctx_corner_is_blocked(ctx, at) && !material_is_foliage(ctx_material(ctx, ABOVE));
    return open && !is_walled && ctx_in_world(ctx, at);
}

static void put_tip(const RuleContext *ctx, Offset at, unsigned aux) {
    Cell tip = ctx_fresh(ctx, at, ctx->kind);
    tip.aux = (uint16_t)aux;
    ctx_set(ctx, at, tip);
}

// A tip climbs as many cells as it has life and leaves wood behind it. Near the top it forks, and
// each tip ends in a ball of leaves.
static bool branch(RuleContext *ctx, const Behaviour *behaviour) {
    if (!ctx_chance(ctx, behaviour->chance)) return false;
    const Kind leaf = behaviour_kind(behaviour, 1);
    const unsigned aux = ctx_aux(ctx, HERE), life = aux % LEANS_LEFT;
    const int lean = aux & LEANS_LEFT ? -1 : aux & LEANS_RIGHT ? 1 : 0;
    const Offset next = {ctx_random(ctx, 4) ? lean : 0, 1};
    if (life <= 1 || !can_branch_to(ctx, next, leaf)) {
        const bool is_animal = ctx_phase(ctx, next) == PHASE_SOLID && !ctx_is_ground(ctx, next);
        if (life > 1 && is_animal && ctx_random(ctx, 8)) return false; // it may move on
        deferred_add(ctx, come_into_leaf, behaviour, 0);
        return false;
    }
    put_tip(ctx, next, aux - 1);
    const Offset fork = {life / 2 % 2 ? 1 : -1, 0};
    if (!lean && life <= CROWN_HEIGHT && life % 2 && can_branch_to(ctx, fork, leaf))
        put_tip(ctx, fork,
                (fork.x < 0 ? LEANS_LEFT : LEANS_RIGHT) + life / 2 + 1 + ctx_random(ctx, 3));
    ctx_put(ctx, HERE, behaviour_kind(behaviour, 0));
    return true;
}

// How much liquid would flow from one side to the far side of a row of these. That is within a run,
// so any change there wakes this cell.
static int seepage(const RuleContext *ctx, Offset from, Offset *to) {
    if (ctx_phase(ctx, from) != PHASE_LIQUID) return 0;
    *to = ctx_skip_same(ctx, HERE, offset_plus(HERE, from, -1), MAX_REACH);
    if (!ctx_is_free(ctx, *to) && ctx_kind(ctx, *to) != ctx_kind(ctx, from)) return 0;
    const int half = (ctx_amount(ctx, from) - ctx_amount(ctx, *to)) / 2;
    return half >= thinnest_puddle(ctx_material(ctx, from)->friction) ? half : 0;
}

static void seep_across(DeferredChange *change) {
    const RuleContext *ctx = &change->ctx;
    const Offset from = {change->value ? -1 : 1, 0};
    Offset to;
    const int amount = seepage(ctx, from, &to);
    if (amount == 0) return;
    liquid_give(ctx->world, ctx->x + to.x, ctx->y, ctx_cell(ctx, from), amount);
    liquid_take(ctx->world, ctx_x(ctx, from), ctx->y, amount);
}

// Lets liquid flow past, so that a row of stalks does not hold it back.
static bool seep(RuleContext *ctx, const Behaviour *behaviour) {
    for (unsigned leftward = 0; leftward < 2; leftward++) {
        Offset to;
        if (seepage(ctx, (Offset){leftward ? -1 : 1, 0}, &to))
            deferred_try(ctx, behaviour, seep_across, leftward);
    }
    return false;
}

const Rule plant_rules[] = {
    {{"root", "s"}, .act = root},
    {{"branch", "mm"}, .act = branch},
    {{"creep", "sn"}, .act = creep},
    {{"seep", ""}, .act = seep},
    {.act = NULL},
};
