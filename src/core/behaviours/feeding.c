// Rules for eating, breeding and starving.
#include "core/behaviours/life.h"

enum {
    BREEDING_RANGE = 5,
    MOST_NEIGHBOURS = 3, // it breeds only with fewer others than this in that range
    SURPLUS_RANGE = 10,
};

// A meal restores its life, and so many meals in a hundred leave a young one.
static bool eat(RuleContext *ctx, const Behaviour *behaviour) {
    Offset food;
    if (!ctx_try_side(ctx, behaviour->materials[0], behaviour->chance, &food)) return false;
    const bool breeds = ctx_percent(ctx, behaviour->numbers[0]);
    ctx_put(ctx, food, breeds ? ctx->kind : KIND_AIR);
    ctx_set_aux(ctx, (unsigned)ctx->material->life);
    return false;
}

static int others_within(const RuleContext *ctx, int range) {
    return ctx_count_ahead(ctx, HERE, range, ctx->kind) - 1;
}

// Would the plant be whole without this cell, and still have its root?
static bool can_spare(const RuleContext *ctx, Offset at) {
    const RuleContext food = ctx_neighbour(ctx, at);
    if (food.material->phase != PHASE_SOLID || !ctx_is_ground(&food, HERE)) return true;
    if (ctx_is_ground(&food, BELOW) && ctx_kind(&food, BELOW) != food.kind) return false;
    unsigned same = ctx_matching(&food, AROUND, food.kind);
    same |= (same << 1) & (same >> 1 | same << 7) & CORNERS; // two sides touch across a corner
    return __builtin_popcount(same & ~(same << 1 | same >> 7)) <= 1;
}

// Eats only what a plant can spare, so it never kills what it lives on. The meal becomes the
// remains, or a young one if the animal was already fed and has room.
static bool graze(RuleContext *ctx, const Behaviour *behaviour) {
    Offset food;
    if (!ctx_try_side(ctx, behaviour->materials[0], behaviour->chance, &food) ||
        !can_spare(ctx, food))
        return false;
    const unsigned aux = ctx_aux(ctx, HERE);
    const bool breeds = aux & ANIMAL_FED && ctx_percent(ctx, behaviour->numbers[0]) &&
                        others_within(ctx, BREEDING_RANGE) < MOST_NEIGHBOURS;
    Cell left = ctx_converted(ctx, food, breeds ? ctx->kind : behaviour_kind(behaviour, 1));
    if (breeds) left.aux = ANIMAL_BORN | ANIMAL_FED;
    ctx_set(ctx, food, left);
    ctx_set_aux(ctx, breeds ? aux & ~(unsigned)ANIMAL_FED : aux | ANIMAL_FED);
    return false;
}

// Grows hungry, and the next time starves, but only if it is surplus: born in this world, and with
// another of its kind near.
static bool hunger(RuleContext *ctx, const Behaviour *behaviour) {
    const unsigned aux = ctx_aux(ctx, HERE);
    const bool starves =
        (aux & (ANIMAL_FED | ANIMAL_BORN)) == ANIMAL_BORN && others_within(ctx, SURPLUS_RANGE) > 0;
    if (starves)
        ctx_convert(ctx, HERE, behaviour_kind(behaviour, 0));
    else
        ctx_set_aux(ctx, aux & ~(unsigned)ANIMAL_FED);
    return starves;
}

const Rule feeding_rules[] = {
    {{"eat", "sn"}, .act = eat, .trigger = NEAR_MATERIAL},
    {{"graze", "smn"}, .act = graze, .trigger = NEAR_MATERIAL},
    {{"hunger", "m"}, .act = hunger, .trigger = BY_CHANCE},
    {.act = NULL},
};
