// Fire. A flame lights fuel that can get air. Light fuel becomes a flame itself; the rest becomes
// something that burns in place, gives off flames, and turns back into fuel if it is put out.
#include "core/air/air.h"
#include "core/heat/fuel.h"
#include "core/rules/deferred.h"
#include "core/rules/rule.h"

enum {
    LIGHTING_DEPTH = 4, // how far down a new flame reaches
    LIGHTING_TRIES = 6,
    CANDLE_REACH = 6,  // from a wick to the wax that it burns
    DOUSING_DEPTH = 3, // how far down through fuel water puts a fire out
};

// A ball must be warmed first, or the flash of a gun would light its shot.
static bool is_too_cold(const RuleContext *ctx, Offset at) {
    const Material *fuel = ctx_material(ctx, at);
    return fuel->structure == STRUCTURE_BALL && ctx_get(ctx, at).heat < fuel->ignition / 4;
}

// A flame can bring its own air to the fuel.
static void kindle(const RuleContext *ctx, Offset at) {
    if (is_too_cold(ctx, at)) return;
    if (fuel_breathes(ctx, at) || (ctx->material->phase == PHASE_GAS && fuel_breathes(ctx, HERE)))
        fuel_light(ctx, at);
}

static bool flame(RuleContext *ctx, const Behaviour *behaviour) {
    (void)behaviour;
    for (unsigned fuels = ctx_where(ctx, AROUND, fuel_is_at); fuels;) {
        const Offset at = direction_offset(direction_take(&fuels));
        if (ctx_roll(ctx, ctx_material(ctx, at)->flammability) && !ctx_corner_is_blocked(ctx, at))
            kindle(ctx, at);
    }
    return false;
}

// A flame that is put just over fuel is meant to light it, though it rises at once. The rows below
// have had their turn, so this sets off nothing in this pass.
static bool light_fuel_below(RuleContext *ctx, const Behaviour *behaviour) {
    (void)behaviour;
    for (int x = -1; x <= 1; x++) {
        Offset at = {x, 0};
        while (at.y > -LIGHTING_DEPTH && ctx_phase(ctx, at) == PHASE_GAS && !fuel_is_at(ctx, at))
            at.y--;
        if (at.y < 0 && ctx_roll(ctx, LIGHTING_TRIES * ctx_material(ctx, at)->flammability))
            kindle(ctx, at);
    }
    return false;
}

static Remains flame_remains(const Behaviour *behaviour) {
    return (Remains){behaviour_kind(behaviour, 0),
                     clamp_int(behaviour->numbers[0], 0, 100) * (CERTAIN / 100)};
}

static bool die_down(RuleContext *ctx, const Behaviour *behaviour) {
    const Remains remains = flame_remains(behaviour);
    ctx_convert(ctx, HERE, ctx_roll(ctx, remains.chance) ? remains.kind : KIND_AIR);
    return true;
}

// Puts out wax that has caught fire near a wick, as a candle would otherwise burn all over.
static void tame_wax(const RuleContext *ctx, Selector wax) {
    const World *world = ctx->world;
    const int top = min_int(ctx->y + CANDLE_REACH / 2, world->height - 1);
    for (int y = max_int(ctx->y - CANDLE_REACH, 0); y <= top; y++)
        for (int x = -CANDLE_REACH; x <= CANDLE_REACH; x++) {
            const Kind kind = kind_at(world, ctx->x + x, y);
            if (!materials_match(&world->materials, wax, kind) || !world->materials.of[kind].glows)
                continue;
            const RuleContext there = ctx_neighbour(ctx, (Offset){x, y - ctx->y});
            fuel_put_out(&there, KIND_AIR);
        }
}

// The outermost cell of the highest row of wax that is beside a wick's tip, or just under it.
static bool find_wax(RuleContext *ctx, Selector wax, Offset *found) {
    const int first = ctx_random(ctx, 2) ? 1 : -1;
    for (int y = 2; y >= -1; y--)
        for (int turn = 0; turn < 2 * CANDLE_REACH; turn++) {
            *found = (Offset){(CANDLE_REACH - turn / 2) * (turn % 2 ? first : -first), y};
            if (ctx_in_world(ctx, *found) && ctx_matches(ctx, *found, wax)) return true;
        }
    return false;
}

static void burn_wax(DeferredChange *change) {
    RuleContext *ctx = &change->ctx;
    const Selector wax = change->behaviour->materials[0];
    tame_wax(ctx, wax);
    if (!change->value) return;
    fuel_use_oxygen(ctx, HERE, ctx->material->breath * AMOUNT_FULL);
    Offset at;
    if (find_wax(ctx, wax, &at)) {
        ctx_put(ctx, at, KIND_AIR);
        return;
    }
    for (unsigned more = ctx_matching(ctx, AROUND, ctx_holds(ctx, HERE)); more;)
        fuel_light(ctx, direction_offset(direction_take(&more)));
    ctx_put(ctx, HERE, KIND_AIR);
}

// A lit wick. In each life it burns a cell of the wax around it, and with none left in reach it
// passes its flame down the wick.
static bool candle(RuleContext *ctx, const Behaviour *behaviour) {
    const unsigned life = ctx_aux(ctx, HERE), ticks = CERTAIN / behaviour->chance;
    const Kind flames = behaviour_kind(behaviour, 1);
    if (!fuel_breathes(ctx, HERE) && (fuel_is_starved(ctx) || !ctx_matching(ctx, AROUND, flames))) {
        fuel_put_out(ctx, KIND_AIR);
        return true;
    }
    if (ctx_is_free(ctx, ABOVE)) {
        Cell flame = ctx_fresh(ctx, ABOVE, flames);
        flame.holds = ctx->kind;
        flame.aux = (uint16_t)(flame.aux / 2);
        ctx_set(ctx, ABOVE, flame);
    }
    ctx_set_aux(ctx, life > ticks ? life - ticks : (unsigned)ctx->material->life);
    deferred_add(ctx, burn_wax, behaviour, life <= ticks);
    return false;
}

static void draught(const RuleContext *ctx, const Behaviour *behaviour, uint64_t cells) {
    air_lift(ctx->world, ctx->x, ctx->y, cells, clamp_int(behaviour->numbers[0], 0, 100));
}

// Goes out at the touch of something, or when that lies on the fuel just above.
static bool douse(RuleContext *ctx, const Behaviour *behaviour) {
    const Selector water = behaviour->materials[0];
    Offset top = ABOVE;
    while (top.y < DOUSING_DEPTH && (fuel_is_at(ctx, top) || ctx_kind(ctx, top) == ctx->kind))
        top.y++;
    if (!ctx_matches(ctx, top, water) && !ctx_matching(ctx, SIDES, water)) return false;
    fuel_put_out(ctx, behaviour_kind(behaviour, 1));
    return true;
}

const Rule fire_rules[] = {
    {{"flame", ""}, .act = flame, .trigger = NEAR_FUEL, .is_gradual = true},
    {{"flicker", "mn"},
     .act = die_down,
     .trigger = BY_AGE,
     .is_gradual = true,
     .remains = flame_remains,
     .begin = light_fuel_below},
    {{"burn", "mmn"}, .trigger = BY_BURNING, .is_gradual = true},
    {{"draught", "n"}, .act_on_word = draught, .trigger = BY_CHANCE, .is_gradual = true},
    {{"douse", "sm"}, .act = douse, .trigger = WITH_MATERIAL},
    {{"candle", "sm"}, .act = candle, .trigger = BY_CHANCE},
    {.act = NULL},
};
