// Rules for things that roam.
#include "core/rules/rule.h"

enum { TUNNEL_SPACING = 3 };

// Leaps from wherever it stands, at up to a speed.
static bool hop(RuleContext *ctx, const Behaviour *behaviour) {
    if (ctx_phase(ctx, BELOW) == PHASE_GAS || !ctx_chance(ctx, behaviour->chance)) return false;
    ctx_set(ctx, HERE, ctx_toss(ctx, ctx_get(ctx, HERE), behaviour->numbers[0]));
    return false;
}

// A meal restores its life, and so many meals in a hundred leave a young one.
static bool eat(RuleContext *ctx, const Behaviour *behaviour) {
    Offset food;
    if (!ctx_try_side(ctx, behaviour->materials[0], behaviour->chance, &food)) return false;
    const bool breeds = ctx_percent(ctx, behaviour->numbers[0]);
    ctx_put(ctx, food, breeds ? ctx->kind : KIND_AIR);
    ctx_set_aux(ctx, (unsigned)ctx->material->life);
    return false;
}

// Is there something to hold on to? Of the world's edges, only the floor counts.
static bool has_foothold(const RuleContext *ctx, Offset place) {
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = offset_plus(place, direction_offset(direction), 1);
        if (ctx_phase(ctx, at) >= PHASE_POWDER && ctx_kind(ctx, at) != ctx->kind &&
            (ctx_in_world(ctx, at) || ctx->y + at.y < 0))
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

static bool can_dig(const RuleContext *ctx, Offset at, Selector ground) {
    const bool inland = ctx_in_world(ctx, (Offset){at.x - 1, at.y - 1}) &&
                        ctx_in_world(ctx, (Offset){at.x + 1, at.y});
    return inland && ctx_matches(ctx, at, ground) &&
           ctx_count_ahead(ctx, at, TUNNEL_SPACING, KIND_AIR) <= TUNNEL_SPACING - 1;
}

// Walks on any surface, digs through the ground, and pushes through powder, where no tunnel would
// stand. Its aux is its heading.
static bool tunnel(RuleContext *ctx, const Behaviour *behaviour) {
    if (!has_foothold(ctx, HERE) && fall(ctx)) return true;
    if (!ctx_chance(ctx, behaviour->chance)) return false;
    unsigned heading = ctx_aux(ctx, HERE) & ~1U;
    for (int tries = 0; tries < 4; tries++) {
        if (tries > 0 || ctx_random(ctx, 4) == 0) heading += ctx_random(ctx, 2) ? 2 : 6;
        const Offset ahead = direction_offset(heading);
        if (ctx_random(ctx, 3) == 0 && can_dig(ctx, ahead, behaviour->materials[0]))
            ctx_put(ctx, ahead, KIND_AIR);
        const Phase phase = ctx_phase(ctx, ahead);
        const bool burrows = phase == PHASE_POWDER && ctx_random(ctx, 4) == 0;
        if (!burrows && (phase != PHASE_GAS || !has_foothold(ctx, ahead))) continue;
        ctx_set_aux(ctx, heading % DIRECTIONS);
        ctx_swap(ctx, HERE, ahead);
        return true;
    }
    return false;
}

static bool is_deep(const RuleContext *ctx, Offset at, Selector water) {
    return ctx_matches(ctx, at, water) && ctx_amount(ctx, at) > AMOUNT_FULL * 3 / 4;
}

// With nothing over its back it goes down, however thin the top of the water is.
static bool dive(const RuleContext *ctx, Selector water) {
    if (ctx_phase(ctx, ABOVE) == PHASE_LIQUID || !ctx_matches(ctx, BELOW, water)) return false;
    if (ctx_phase(ctx, ABOVE) != PHASE_GAS && is_deep(ctx, BELOW, water)) return false;
    ctx_swap(ctx, HERE, BELOW);
    return true;
}

// Swims to and fro. Out of water it falls, flaps, and after so many ticks dies. Its aux is the
// ticks that it has been dry, doubled, plus one if it faces left.
static bool swim(RuleContext *ctx, const Behaviour *behaviour) {
    const Selector water = behaviour->materials[0];
    const bool wet = ctx_touching(ctx, water);
    const unsigned dry_ticks = wet ? 0 : ctx_aux(ctx, HERE) / 2 + 1;
    if ((int)dry_ticks > behaviour->numbers[0]) {
        ctx_convert(ctx, HERE, behaviour_kind(behaviour, 1));
        return true;
    }
    const bool moves = ctx_chance(ctx, behaviour->chance);
    const unsigned leftward = (ctx_aux(ctx, HERE) & 1) ^ (moves && ctx_random(ctx, 24) == 0);
    ctx_set_aux(ctx, dry_ticks * 2 + leftward);
    if (fall(ctx) || dive(ctx, water)) return true;
    if (!moves) return false;

    Offset to = {leftward ? -1 : 1, 0};
    if (ctx_random(ctx, 4) == 0) to = ctx_random(ctx, 2) ? ABOVE : BELOW;
    if (wet ? is_deep(ctx, to, water) : ctx_is_free(ctx, to)) {
        ctx_swap(ctx, HERE, to);
        return true;
    }
    if (to.x != 0) ctx_set_aux(ctx, dry_ticks * 2 + !leftward);
    return false;
}

const Rule animal_rules[] = {
    {{"hop", "n"}, .act = hop},
    {{"eat", "sn"}, .act = eat, .trigger = NEAR_MATERIAL},
    {{"tunnel", "s"}, .act = tunnel},
    {{"swim", "snm"}, .act = swim},
    {.act = NULL},
};
