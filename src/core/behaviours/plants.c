// Rules for things that grow.
#include "core/motion/motion.h"
#include "core/rules/cluster.h"
#include "core/rules/deferred.h"
#include "core/rules/rule.h"

enum { MAX_REACH = 16 };

static bool is_fluid(const RuleContext *ctx, Offset at) {
    return ctx_phase(ctx, at) <= PHASE_LIQUID && ctx_in_world(ctx, at);
}

// Roots reach through soil and loose matter, and no other solid.
static bool roots_pass(const RuleContext *ctx, Offset at, Selector soil) {
    return at.y <= 1 && (ctx_phase(ctx, at) != PHASE_SOLID || ctx_matches(ctx, at, soil) ||
                         material_is_foliage(ctx_material(ctx, at)));
}

static bool roots_find(RuleContext *ctx, int reach, Selector soil, Selector water) {
    Cluster roots;
    cluster_find(&roots, ctx, clamp_int(reach, 0, MAX_REACH), roots_pass, soil);
    for (int i = 0; i < roots.count; i++)
        if (ctx_matches(ctx, roots.cells[i], water)) return true;
    return false;
}

// On soil, becomes a shoot if there is water within reach. Each try costs a life; with none left
// it sleeps until water touches it.
static bool sprout(RuleContext *ctx, const Behaviour *behaviour) {
    const Selector soil = behaviour->materials[0], water = behaviour->materials[1];
    if (!ctx_matches(ctx, BELOW, soil)) return false;
    const unsigned life = ctx_aux(ctx, HERE);
    const bool wet = ctx_touching(ctx, water);
    if ((!wet && life == 0) || !ctx_chance(ctx, behaviour->chance)) return false;
    if (!wet && !roots_find(ctx, behaviour->numbers[0], soil, water)) {
        ctx_set_aux(ctx, life - 1);
        return false;
    }
    Cell shoot = ctx_converted(ctx, HERE, behaviour_kind(behaviour, 2));
    shoot.aux -= (uint16_t)ctx_random(ctx, shoot.aux / 2U + 1);
    ctx_set(ctx, HERE, shoot);
    return true;
}

// Under water or a roof, the tip itself is all the flower that there is room for.
static bool blossom(RuleContext *ctx, Kind flower) {
    static const Offset petals[] = {{-1, 2}, {0, 2}, {1, 2}, {0, 3}};
    const Cell petal = ctx_fresh(ctx, HERE, flower);
    const bool cramped = !ctx_is_free(ctx, ABOVE);
    ctx_set(ctx, cramped ? HERE : ABOVE, petal);
    if (cramped || !ctx_is_free(ctx, (Offset){0, 2})) return cramped;
    for (size_t i = 0; i < sizeof petals / sizeof *petals; i++)
        if (ctx_is_free(ctx, petals[i])) ctx_set(ctx, petals[i], petal);
    return false;
}

// A solid overhead, other than more of the same plant.
static bool is_roof(const RuleContext *ctx, Offset at, Kind flower) {
    const Kind kind = ctx_kind(ctx, at);
    return ctx_phase(ctx, at) == PHASE_SOLID && kind != ctx->kind && kind != flower;
}

// A tip climbs as many cells as it has life, with a leaf now and then, and ends in a flower.
static bool grow(RuleContext *ctx, const Behaviour *behaviour) {
    if (ctx_aux(ctx, HERE) == 0 || !ctx_chance(ctx, behaviour->chance)) return false;
    const Kind flower = behaviour_kind(behaviour, 0);
    Cell tip = ctx_get(ctx, HERE);
    ctx_set_aux(ctx, 0);
    if (--tip.aux == 0 || is_roof(ctx, ABOVE, flower) || is_roof(ctx, (Offset){0, 2}, flower))
        return blossom(ctx, flower);
    const int side = ctx_random(ctx, 2) ? 1 : -1;
    const bool leans = (ctx_random(ctx, 6) == 0 || !is_fluid(ctx, ABOVE)) &&
                       ctx_phase(ctx, (Offset){side, 1}) != PHASE_SOLID;
    const Offset next = {leans ? side : 0, 1}, leaf = {side, 0};
    // It pushes up through loose things, seeds too, but not through a solid.
    if (ctx_phase(ctx, ABOVE) != PHASE_SOLID) ctx_set(ctx, next, tip);
    tip.aux = 0;
    if (ctx_random(ctx, 4) == 0 && ctx_is_free(ctx, leaf)) ctx_set(ctx, leaf, tip);
    return false;
}

// Drinks a neighbour and grows in its place, unless more of its own lies within a reach ahead.
// Each crowded try costs a life, which comes back in a dry spell: so it branches, and then rests.
static bool creep(RuleContext *ctx, const Behaviour *behaviour) {
    const unsigned wet = ctx_touching(ctx, behaviour->materials[0]);
    const unsigned life = ctx_aux(ctx, HERE);
    Offset at;
    if (!ctx_pick(ctx, wet, &at))
        ctx_set_aux(ctx, (unsigned)ctx->material->life);
    else if (life == 0 || !ctx_chance(ctx, behaviour->chance))
        return false;
    else if (ctx_count_ahead(ctx, at, min_int(behaviour->numbers[0], MAX_REACH), ctx->kind))
        ctx_set_aux(ctx, life - 1);
    else
        ctx_put(ctx, at, ctx_amount(ctx, at) >= AMOUNT_FULL / 4 ? ctx->kind : KIND_AIR);
    return false;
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
    {{"sprout", "ssnm"}, .act = sprout},
    {{"grow", "m"}, .act = grow},
    {{"creep", "sn"}, .act = creep},
    {{"seep", ""}, .act = seep},
    {.act = NULL},
};
