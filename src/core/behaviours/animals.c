// Rules for things that roam.
#include "core/behaviours/life.h"

enum {
    TUNNEL_SPACING = 3,
    HAS_POLLEN = DIRECTIONS, // in a bee's aux, above its heading
    BEE_SIGHT = 12,
    BEE_GLANCES = 4,
};

// Leaps from wherever it stands, at up to a speed.
static bool hop(RuleContext *ctx, const Behaviour *behaviour) {
    if (ctx_phase(ctx, BELOW) == PHASE_GAS || !ctx_chance(ctx, behaviour->chance)) return false;
    ctx_set(ctx, HERE, ctx_toss(ctx, ctx_get(ctx, HERE), behaviour->numbers[0]));
    return false;
}

static inline bool is_other_dense(const RuleContext *ctx, Offset at) {
    const bool other = ctx_kind(ctx, at) != ctx->kind, dense = ctx_phase(ctx, at) >= PHASE_POWDER;
    return other & dense;
}

// Is there something to hold on to? A stalk may wilt under it, and of the world's edges only the
// floor counts.
static bool has_foothold(const RuleContext *ctx, Offset place) {
    RuleContext there = ctx_neighbour(ctx, place);
    there.kind = ctx->kind;
    for (unsigned dense = ctx_where(&there, AROUND, is_other_dense); dense;) {
        const Offset at = direction_offset(direction_take(&dense));
        if (ctx_is_ground(&there, at) && (ctx_in_world(&there, at) || there.y + at.y < 0))
            return true;
    }
    return false;
}

static bool fall(const RuleContext *ctx) {
    ctx_stay_awake(ctx);
    if (ctx_phase(ctx, BELOW) != PHASE_GAS) return false;
    ctx_swap(ctx, HERE, BELOW);
    return true;
}

static bool is_near_liquid(const RuleContext *ctx, Offset place, int reach) {
    if (!(ctx->world->phases & phase_bit(TRAIT_LIQUID))) return false;
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++)
            if (ctx_phase(ctx, (Offset){place.x + x, place.y + y}) == PHASE_LIQUID) return true;
    return false;
}

// Does a plant's stalk or a pile rest on the ground there, or close above it?
static bool bears_load(const RuleContext *ctx, Offset place) {
    for (int y = 1; y <= 2; y++)
        for (int x = -1; x <= 1; x++) {
            const Offset at = {place.x + x, place.y + y};
            const bool is_pile =
                ctx_phase(ctx, at) == PHASE_POWDER && ctx_phase(ctx, place) == PHASE_SOLID;
            if (is_pile || material_is_stalk(ctx_material(ctx, at))) return true;
        }
    return false;
}

// It leaves the banks of a pond alone, and undermines nothing.
static bool can_dig(const RuleContext *ctx, Offset at, Selector ground) {
    const bool inland = ctx_in_world(ctx, (Offset){at.x - 1, at.y - 1}) &&
                        ctx_in_world(ctx, (Offset){at.x + 1, at.y});
    return inland && ctx_matches(ctx, at, ground) && !is_near_liquid(ctx, at, 2) &&
           !bears_load(ctx, at) &&
           ctx_count_ahead(ctx, at, TUNNEL_SPACING, KIND_AIR) <= TUNNEL_SPACING - 1;
}

// Walks on any surface, digs through the ground, and pushes through powder, where no tunnel would
// stand. Its aux is its heading.
static bool tunnel(RuleContext *ctx, const Behaviour *behaviour) {
    if (ctx_phase(ctx, BELOW) == PHASE_GAS && !has_foothold(ctx, HERE)) return fall(ctx);
    if (!ctx_chance(ctx, behaviour->chance)) return false;
    unsigned heading = animal_motion(ctx) & ~1U;
    const bool is_dry = !is_near_liquid(ctx, HERE, 1);
    for (int tries = 0; tries < 4; tries++) {
        if (tries > 0 || ctx_random(ctx, 4) == 0) heading += ctx_random(ctx, 2) ? 2 : 6;
        const Offset ahead = direction_offset(heading);
        if (ctx_random(ctx, 3) == 0 && can_dig(ctx, ahead, behaviour->materials[0]))
            ctx_put(ctx, ahead, KIND_AIR);
        const Phase phase = ctx_phase(ctx, ahead);
        const bool burrows =
            phase == PHASE_POWDER && ctx_random(ctx, 4) == 0 && !bears_load(ctx, ahead);
        if (!burrows && (phase != PHASE_GAS || !has_foothold(ctx, ahead))) continue;
        if (is_dry && is_near_liquid(ctx, ahead, 1)) continue;
        animal_set_motion(ctx, heading % DIRECTIONS);
        ctx_swap(ctx, HERE, ahead);
        return true;
    }
    return false;
}

static bool is_deep(const RuleContext *ctx, Offset at, Selector water) {
    return ctx_matches(ctx, at, water) && ctx_amount(ctx, at) > AMOUNT_FULL * 3 / 4;
}

// With no more than a drop on its back it goes down, however thin the top of the water is.
static bool dive(const RuleContext *ctx, Selector water) {
    const bool covered =
        ctx_phase(ctx, ABOVE) == PHASE_LIQUID && ctx_amount(ctx, ABOVE) > AMOUNT_FULL * 3 / 4;
    if (covered || !ctx_matches(ctx, BELOW, water)) return false;
    if (ctx_phase(ctx, ABOVE) != PHASE_GAS && is_deep(ctx, BELOW, water)) return false;
    ctx_swap(ctx, HERE, BELOW);
    return true;
}

// Swims to and fro. Out of water it falls, flaps, and after so many ticks dies. Its aux is the
// ticks that it has been dry, doubled, plus one if it faces left.
static bool swim(RuleContext *ctx, const Behaviour *behaviour) {
    const Selector water = behaviour->materials[0];
    const bool wet = ctx_touching(ctx, water);
    const unsigned dry_ticks = wet ? 0 : animal_motion(ctx) / 2 + 1;
    if ((int)dry_ticks > min_int(behaviour->numbers[0], ANIMAL_MOTION / 2)) {
        ctx_convert(ctx, HERE, behaviour_kind(behaviour, 1));
        return true;
    }
    const bool moves = ctx_chance(ctx, behaviour->chance);
    const unsigned leftward = (ctx_aux(ctx, HERE) & 1) ^ (moves && ctx_random(ctx, 24) == 0);
    animal_set_motion(ctx, dry_ticks * 2 + leftward);
    if (fall(ctx) || dive(ctx, water)) return true;
    if (!moves) return false;

    Offset to = {leftward ? -1 : 1, 0};
    if (ctx_random(ctx, 4) == 0) to = ctx_random(ctx, 2) ? ABOVE : BELOW;
    if (wet ? is_deep(ctx, to, water) : ctx_is_free(ctx, to)) {
        ctx_swap(ctx, HERE, to);
        return true;
    }
    if (to.x != 0) animal_set_motion(ctx, dry_ticks * 2 + !leftward);
    return false;
}

static bool is_unvisited(const RuleContext *ctx, Offset at, Selector flower) {
    return ctx_in_world(ctx, at) && ctx_matches(ctx, at, flower) && ctx_aux(ctx, at) == 0;
}

static unsigned direction_toward(Offset at) {
    static const unsigned directions[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    return directions[1 + sign_of(at.y)][1 + sign_of(at.x)];
}

// Toward a flower, if a glance finds one. Otherwise it wanders, and tends to sink.
static unsigned bee_heading(RuleContext *ctx, unsigned heading, Selector flower) {
    for (int i = 0; i < BEE_GLANCES; i++) {
        const int x = (int)ctx_random(ctx, 2 * BEE_SIGHT + 1) - BEE_SIGHT;
        const Offset at = {x, (int)ctx_random(ctx, 2 * BEE_SIGHT + 1) - BEE_SIGHT};
        if (is_unvisited(ctx, at, flower)) return direction_toward(at);
    }
    const unsigned swerve = ctx_random(ctx, 6);
    const bool climbs = direction_offset(heading).y > 0;
    if (swerve == 2 && climbs && ctx_random(ctx, 2)) return DIRECTIONS - heading;
    return swerve == 0 ? heading + 1 : swerve == 1 ? heading + DIRECTIONS - 1 : heading;
}

// Flies from flower to flower. It takes pollen from the first, and gives some to each after that.
static bool pollinate(RuleContext *ctx, const Behaviour *behaviour) {
    const Selector flower = behaviour->materials[0];
    unsigned pollen = animal_motion(ctx) & HAS_POLLEN;
    Offset petal;
    if (ctx_pick(ctx, ctx_matching(ctx, SIDES, flower), &petal) &&
        is_unvisited(ctx, petal, flower)) {
        const RuleContext visited = ctx_neighbour(ctx, petal);
        if (pollen) ctx_set_aux(&visited, 1);
        pollen = HAS_POLLEN;
    }
    unsigned heading = bee_heading(ctx, animal_motion(ctx) % DIRECTIONS, flower) % DIRECTIONS;
    const bool is_covered =
        ctx_phase(ctx, ABOVE) == PHASE_LIQUID || ctx_phase(ctx, ABOVE) == PHASE_POWDER;
    const Offset ahead = is_covered ? ABOVE : direction_offset(heading);
    const bool moves =
        is_covered || (ctx_phase(ctx, ahead) == PHASE_GAS && ctx_in_world(ctx, ahead) &&
                       !ctx_corner_is_blocked(ctx, ahead));
    if (!moves) heading = ctx_random(ctx, DIRECTIONS);
    animal_set_motion(ctx, pollen | heading);
    if (moves) ctx_swap(ctx, HERE, ahead);
    return moves;
}

const Rule animal_rules[] = {
    {{"hop", "n"}, .act = hop},
    {{"tunnel", "s"}, .act = tunnel},
    {{"swim", "snm"}, .act = swim},
    {{"pollinate", "s"}, .act = pollinate, .trigger = BY_CHANCE},
    {.act = NULL},
};
