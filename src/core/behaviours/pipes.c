// Machines that loose matter and air pass through: pumps and valves.
#include "core/gas/gas.h"
#include "core/rules/pools.h"
#include "core/rules/rule.h"

enum {
    FOUNTAIN_DEPTH = 64, // of liquid, that a pump can throw a jet through
    CLEARED_REACH = 8,   // how far it can blow gas from its outlet
};

static Point place_of(const RuleContext *ctx, Offset at) {
    return (Point){ctx_x(ctx, at), ctx->y + at.y};
}

// A user's machine may be loose itself, and does not pass through its own kind.
static bool is_cargo(const RuleContext *ctx, Offset at) {
    return ctx_is_loose(ctx, at) && ctx_kind(ctx, at) != ctx->kind;
}

// Where something that passes through the machine can come out: at its far side, or else at an
// edge of the liquid that is there.
static bool find_outlet(const RuleContext *ctx, Pools *pools, Offset way, const Point *inlet,
                        Offset *outlet) {
    *outlet = ctx_skip_same(ctx, HERE, way, WORLD_MAX_SIDE);
    const Phase phase = ctx_phase(ctx, *outlet);
    Point opening;
    if (phase != PHASE_LIQUID) return phase == PHASE_GAS;
    if (!pool_find_opening(pools, place_of(ctx, *outlet), inlet, &opening)) return false;
    *outlet = (Offset){opening.x - ctx->x, opening.y - ctx->y};
    return true;
}

// Liquid takes the shortest way. If that leads round to the pump's own inlet, nothing moves, but
// for a pump that faces up: it makes a fountain of the liquid over it.
static bool find_pump_outlet(const RuleContext *ctx, Pools *pools, Offset facing, Offset *outlet) {
    const Point inlet = place_of(ctx, offset_plus(HERE, facing, -1));
    if (find_outlet(ctx, pools, facing, &inlet, outlet)) return true;
    if (facing.y <= 0 || ctx_phase(ctx, *outlet) != PHASE_LIQUID) return false;
    *outlet = ctx_skip_same(ctx, *outlet, facing, FOUNTAIN_DEPTH);
    return ctx_phase(ctx, *outlet) == PHASE_GAS;
}

// Otherwise a flamethrower's own smoke would take the place of its fuel, and choke its inlet.
static void blow_clear(const RuleContext *ctx, Offset outlet, Offset facing) {
    for (int far = 0; far <= CLEARED_REACH; far++) {
        const Offset ahead = offset_plus(outlet, facing, far);
        if (!ctx_in_world(ctx, ahead) || ctx_phase(ctx, ahead) != PHASE_GAS) return;
        if (!ctx_is_free(ctx, ahead)) continue;
        if (far) ctx_swap(ctx, outlet, ahead);
        return;
    }
}

static bool pump(RuleContext *ctx, const Behaviour *behaviour, Pools *pools, bool acts) {
    const Offset facing = ctx_facing(ctx), inlet = offset_plus(HERE, facing, -1);
    Offset outlet;
    if (!is_cargo(ctx, inlet) || !ctx_is_on(ctx) || !find_pump_outlet(ctx, pools, facing, &outlet))
        return false;
    if (!acts) return true;
    blow_clear(ctx, outlet, facing);
    ctx_swap(ctx, inlet, outlet);
    const bool is_bent = outlet.x * facing.y != outlet.y * facing.x; // which takes its speed
    if (is_bent || !ctx_in_world(ctx, outlet)) return true;
    const int speed = behaviour_speed(behaviour);
    const int vx = facing.x * speed + facing.y * ((int)ctx_random(ctx, 7) - 3);
    cell_set_byte(ctx->world, ctx_cell(ctx, outlet), PLANE_VX, vx);
    cell_set_byte(ctx->world, ctx_cell(ctx, outlet), PLANE_VY, facing.y * speed);
    return true;
}

static bool pumps_near(const RuleContext *ctx) {
    const Offset facing = ctx_facing(ctx);
    return ctx_phase(ctx, facing) != PHASE_LIQUID && ctx_kind(ctx, facing) != ctx->kind;
}

// Gas goes to air, and anything else only where it would end up lower. A pool must stand more than
// a cell above what lies under the outlet, or it would seesaw. It then gives from its surface, if
// it has one: a bubble at the inlet would stir it for ever. That moves `from`.
static bool would_pass(const RuleContext *ctx, Pools *pools, Offset *from, Offset to) {
    const Phase phase = ctx_phase(ctx, *from);
    if (phase == PHASE_GAS) return ctx_is_free(ctx, to);
    if (to.y < from->y) return true;
    const int under = liquid_level_at(ctx->world, place_of(ctx, offset_plus(to, BELOW, 1)));
    Point high;
    if (phase != PHASE_LIQUID ||
        !pool_find_above(pools, place_of(ctx, *from), under + AMOUNT_FULL, &high))
        return false;
    const Offset found = {high.x - ctx->x, high.y - ctx->y};
    if (ctx_kind(ctx, found) != ctx_kind(ctx, *from)) return false; // another valve has taken it
    const Offset above = ctx_skip_same(ctx, found, ABOVE, WORLD_MAX_SIDE);
    if (ctx_phase(ctx, above) == PHASE_GAS) *from = offset_plus(above, BELOW, 1);
    return true;
}

static bool admit(RuleContext *ctx, const Behaviour *behaviour, Pools *pools, bool acts) {
    (void)behaviour;
    if (!ctx_is_on(ctx)) return false;
    bool passes = false;
    const unsigned first = 4 * ctx_random(ctx, 2);
    for (unsigned side = first; side < first + DIRECTIONS; side += 2) {
        Offset from = direction_offset(side), to;
        if (!is_cargo(ctx, from) ||
            !find_outlet(ctx, pools, direction_offset(side + 4), NULL, &to) ||
            !would_pass(ctx, pools, &from, to))
            continue;
        if (acts) ctx_swap(ctx, from, to);
        passes = true;
        if (ctx_phase(ctx, to) == PHASE_GAS) break; // or it would pass straight back
    }
    return passes;
}

static bool pass_gas(const RuleContext *ctx, Offset way, int limit, bool acts) {
    const Offset inlet = offset_plus(HERE, way, -1);
    return ctx_phase(ctx, inlet) == PHASE_GAS && ctx_is_on(ctx) &&
           gas_transfer(ctx->world, place_of(ctx, inlet),
                        place_of(ctx, ctx_skip_same(ctx, HERE, way, WORLD_MAX_SIDE)), limit, acts);
}

// Pumps air into or out of a sealed space, up to a difference in hundredths of an atmosphere.
static bool compress(RuleContext *ctx, const Behaviour *behaviour, Pools *pools, bool acts) {
    (void)pools;
    return pass_gas(ctx, ctx_facing(ctx), behaviour->numbers[0] * (ATMOSPHERE / 100), acts);
}

// Lets air through toward the lower pressure.
static bool equalise(RuleContext *ctx, const Behaviour *behaviour, Pools *pools, bool acts) {
    (void)behaviour, (void)pools;
    bool passes = false;
    for (unsigned way = 0; way < DIRECTIONS; way += 2)
        passes |= pass_gas(ctx, direction_offset(way), 0, acts);
    return passes;
}

const Rule pipe_rules[] = {
    {{"pump", "n"}, .transfer = pump, .keeps_near = pumps_near, .intake = {.behind = true}},
    {{"admit", ""}, .transfer = admit},
    {{"compress", "n"}, .transfer = compress, .intake = {.gas = true, .behind = true}},
    {{"equalise", ""}, .transfer = equalise, .intake = {.gas = true}},
    {.act = NULL},
};
