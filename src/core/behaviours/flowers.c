// A flower's life: a seed sprouts, a stem grows and blossoms, and there it rests. Only when a bee
// has pollinated it does it set seed and wilt, and its root then grows again.
#include "core/behaviours/life.h"
#include "core/rules/cluster.h"
#include "core/rules/deferred.h"

enum {
    MAX_REACH = 16,
    WITHERING = 0x8000, // in a stem's aux, which is otherwise how far its tip has still to grow
    ROOT_SPACING = 2,
    HEADROOM = 8,
    HEAD_REACH = 2,
    SEED_SPEED = 20,
};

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

// Is another plant's stem close by? A stump that will never grow does not count.
static bool is_crowded(const RuleContext *ctx, Kind stem) {
    for (Offset at = {0, -1}; at.y <= 1; at.y++)
        for (at.x = -ROOT_SPACING; at.x <= ROOT_SPACING; at.x++)
            if (at.x && ctx_kind(ctx, at) == stem &&
                (ctx_aux(ctx, at) || ctx_kind(ctx, offset_plus(at, ABOVE, 1)) == stem))
                return true;
    return false;
}

// So that a garden does not spread down tunnels, or under water, where no bee would find it.
static bool has_headroom(const RuleContext *ctx) {
    for (Offset at = ABOVE; at.y <= HEADROOM && ctx_in_world(ctx, at); at.y++)
        if (ctx_phase(ctx, at) == PHASE_LIQUID ||
            (ctx_phase(ctx, at) == PHASE_SOLID && ctx_is_ground(ctx, at)))
            return false;
    return true;
}

static void start_shoot(RuleContext *ctx, Kind kind) {
    Cell shoot = ctx_converted(ctx, HERE, kind);
    shoot.aux -= (uint16_t)ctx_random(ctx, shoot.aux / 2U + 1);
    ctx_set(ctx, HERE, shoot);
}

// On soil, becomes a shoot if there is water within reach. Each try costs a life; with none left
// it sleeps until water touches it. A seed that a flower dropped holds that flower: it needs room
// and air too, and rots when its life is up.
static bool sprout(RuleContext *ctx, const Behaviour *behaviour) {
    const Selector soil = behaviour->materials[0], water = behaviour->materials[1];
    const Kind shoot = behaviour_kind(behaviour, 2);
    const bool on_soil = ctx_matches(ctx, BELOW, soil), wild = ctx_holds(ctx, HERE) != KIND_AIR;
    const unsigned life = ctx_aux(ctx, HERE);
    if (!on_soil && !wild) return false;
    const bool wet = ctx_touching(ctx, water);
    if ((!wild && !wet && life == 0) || !ctx_chance(ctx, behaviour->chance)) return false;
    const bool has_room = !wild || (has_headroom(ctx) && !is_crowded(ctx, shoot));
    if (on_soil && has_room && (wet || roots_find(ctx, behaviour->numbers[0], soil, water))) {
        start_shoot(ctx, shoot);
        return true;
    }
    if (life == 0)
        ctx_put(ctx, HERE, KIND_AIR);
    else
        ctx_set_aux(ctx, life - 1);
    return life == 0;
}

// Under water or a roof, the tip itself is all the flower that there is room for.
static bool blossom(RuleContext *ctx, Kind flower) {
    static const Offset petals[] = {{-1, 2}, {0, 2}, {1, 2}, {0, 3}};
    Cell petal = ctx_fresh(ctx, HERE, flower);
    const bool cramped = !ctx_is_free(ctx, ABOVE);
    if (cramped) petal.holds = ctx_holds(ctx, HERE), petal.amount = (uint16_t)ctx_amount(ctx, HERE);
    ctx_set(ctx, cramped ? HERE : ABOVE, petal);
    if (cramped || !ctx_is_free(ctx, (Offset){0, 2})) return cramped;
    for (size_t i = 0; i < sizeof petals / sizeof *petals; i++)
        if (ctx_is_free(ctx, petals[i])) ctx_set(ctx, petals[i], petal);
    return false;
}

// A solid overhead, other than more of the same plant.
static bool is_roof(const RuleContext *ctx, Offset at, Kind flower) {
    const Kind kind = ctx_kind(ctx, at);
    return ctx_phase(ctx, at) == PHASE_SOLID && ctx_is_ground(ctx, at) && kind != ctx->kind &&
           kind != flower;
}

// It pushes up through loose things, and holds what it displaced until it withers.
static void put_stem(const RuleContext *ctx, Offset at, unsigned life) {
    Cell stem = ctx_get(ctx, HERE);
    stem.holds = ctx_phase(ctx, at) == PHASE_GAS ? KIND_AIR : ctx_kind(ctx, at);
    stem.amount = stem.holds ? (uint16_t)ctx_amount(ctx, at) : AMOUNT_FULL;
    stem.aux = (uint16_t)life;
    ctx_set(ctx, at, stem);
}

// A tip climbs as many cells as it has life, with a leaf now and then, and ends in a flower.
static bool grow(RuleContext *ctx, const Behaviour *behaviour) {
    const unsigned life = ctx_aux(ctx, HERE);
    if (life == 0 || life & WITHERING || !ctx_chance(ctx, behaviour->chance)) return false;
    const Kind flower = behaviour_kind(behaviour, 0);
    ctx_set_aux(ctx, 0);
    if (life == 1 || ctx_phase(ctx, ABOVE) == PHASE_SOLID || !ctx_in_world(ctx, ABOVE) ||
        is_roof(ctx, (Offset){0, 2}, flower))
        return blossom(ctx, flower);
    const int side = ctx_random(ctx, 2) ? 1 : -1;
    const Offset aslant = {side, 1}, leaf = {side, 0};
    const bool leans = (ctx_random(ctx, 6) == 0 || ctx_phase(ctx, ABOVE) == PHASE_POWDER) &&
                       ctx_phase(ctx, aslant) != PHASE_SOLID && ctx_in_world(ctx, aslant);
    put_stem(ctx, leans ? aslant : ABOVE, life - 1);
    if (ctx_random(ctx, 4) == 0 && ctx_is_free(ctx, leaf) && ctx_is_free(ctx, (Offset){side, -1}))
        put_stem(ctx, leaf, 0);
    return false;
}

// The stems that a cell stands on wither next.
static void wither_below(const RuleContext *ctx, Offset from, Selector stalk) {
    const RuleContext cell = ctx_neighbour(ctx, from);
    for (Offset at = {-1, -1}; at.x <= 1; at.x++) {
        const RuleContext below = ctx_neighbour(&cell, at);
        if (ctx_in_world(&cell, at) && ctx_matches(&cell, at, stalk) && below.material->life &&
            !(ctx_is_ground(&cell, BELOW) && ctx_is_ground(&cell, (Offset){at.x, 0})))
            ctx_set_aux(&below, WITHERING);
    }
}

// Is there ground or more stalk in the three cells below?
static bool has_footing(const RuleContext *ctx, Offset at, Selector stalk) {
    for (int dx = -1; dx <= 1; dx++) {
        const Offset below = {at.x + dx, at.y - 1};
        if (ctx_is_ground(ctx, below) || ctx_matches(ctx, below, stalk)) return true;
    }
    return false;
}

static bool is_supported(const RuleContext *ctx, Selector stalk) {
    if (has_footing(ctx, HERE, stalk) || ctx->world->collapse_off) return true;
    for (Offset side = {-1, 0}; side.x <= 1; side.x += 2)
        if (ctx_matches(ctx, side, stalk) ? has_footing(ctx, side, stalk)
                                          : ctx_is_ground(ctx, side) && ctx_in_world(ctx, side))
            return true;
    return false;
}

// With nothing to stand on, it falls as the remains. A withering stem goes from the top down, and
// its root grows again if it has room.
static bool stand(RuleContext *ctx, const Behaviour *behaviour) {
    const Selector stalk = behaviour->materials[0];
    const bool withering = ctx->material->life && ctx_aux(ctx, HERE) & WITHERING;
    if ((!withering && is_supported(ctx, stalk)) || !ctx_chance(ctx, behaviour->chance))
        return false;
    if (withering) wither_below(ctx, HERE, stalk);
    if (withering && ctx_is_ground(ctx, BELOW) && !is_crowded(ctx, ctx->kind)) {
        const unsigned life = (unsigned)ctx->material->life;
        ctx_set_aux(ctx, life - ctx_random(ctx, life / 2 + 1));
        return true;
    }
    ctx_give_back(ctx, HERE, withering ? KIND_AIR : behaviour_kind(behaviour, 1));
    return true;
}

static bool is_petal(const RuleContext *ctx, Offset at, Selector flower) {
    return ctx_kind(ctx, at) == flower;
}

// The whole head goes at once. Its topmost petal and the one that was pollinated become seeds.
static void shed(DeferredChange *change) {
    RuleContext *ctx = &change->ctx;
    const Behaviour *stands = material_behaviour(ctx->material, "stand");
    Cluster head;
    cluster_find(&head, ctx, HEAD_REACH, is_petal, ctx->kind);
    Offset top = HERE;
    for (const Offset *at = head.cells; at < head.cells + head.count; at++) {
        if (ctx_kind(ctx, *at) != ctx->kind) continue; // met twice, round a narrow world
        if (at->y > top.y) top = *at;
        if (stands) wither_below(ctx, *at, stands->materials[0]);
        ctx_give_back(ctx, *at, behaviour_kind(change->behaviour, 1));
    }
    const Offset seeds[] = {top, HERE};
    for (int i = 0; i < 2; i++) {
        if (ctx_kind(ctx, seeds[i]) != behaviour_kind(change->behaviour, 1)) continue;
        Cell seed = ctx_fresh(ctx, seeds[i], behaviour_kind(change->behaviour, 0));
        seed.holds = ctx->kind;
        ctx_set(ctx, seeds[i], ctx_toss(ctx, seed, SEED_SPEED));
    }
}

// Its aux is 0 until it is pollinated, and then counts up to the number.
static bool wilt(RuleContext *ctx, const Behaviour *behaviour) {
    const unsigned age = ctx_aux(ctx, HERE);
    if (age == 0 || !ctx_chance(ctx, behaviour->chance)) return false;
    if ((int)age < behaviour->numbers[0])
        ctx_set_aux(ctx, age + 1);
    else
        deferred_add(ctx, shed, behaviour, 0);
    return false;
}

const Rule flower_rules[] = {
    {{"sprout", "ssnm"}, .act = sprout},
    {{"grow", "m"}, .act = grow},
    {{"stand", "sm"}, .act = stand},
    {{"wilt", "mmn"}, .act = wilt},
    {.act = NULL},
};
