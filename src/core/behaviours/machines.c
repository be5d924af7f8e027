// What machines do while they are on. Whether they are is for core/circuits to say.
#include "core/air/air.h"
#include "core/bodies/push.h"
#include "core/heat/heat.h"
#include "core/rules/cluster.h"
#include "core/rules/deferred.h"
#include "core/rules/rule.h"

enum { THICKEST = 32 }; // of a pump or a valve

// A material that is no machine is always on.
static inline bool is_on(const RuleContext *ctx) {
    return !ctx->material->machine || ctx_aux(ctx, HERE) & AUX_ON;
}

static inline Offset facing_of(const RuleContext *ctx) {
    return direction_offset(2 * (ctx_aux(ctx, HERE) & AUX_FACING));
}

// A fan also pushes what is in line with it, which may be in a pipe too narrow for the air's
// squares.
static void blow_ahead(DeferredChange *change) {
    const RuleContext *ctx = &change->ctx;
    const Offset facing = facing_of(ctx);
    const int speed = behaviour_speed(change->behaviour);
    for (int i = 1; i <= speed / 2; i++) {
        const Offset at = offset_plus(HERE, facing, i);
        if (!ctx_in_world(ctx, at)) return;
        const int x = ctx_x(ctx, at), y = ctx->y + at.y;
        if (ctx_phase(ctx, at) == PHASE_SOLID) {
            const int share = speed * ctx_material(ctx, at)->drag / 100;
            if (share) bodies_push(ctx->world, x, y, facing.x * share, facing.y * share);
            return;
        }
        world_blow(ctx->world, x, y, 0, facing.x * speed, facing.y * speed);
        if (ctx_is_loose(ctx, at)) air_drag(ctx->world, x, y, facing.x * speed, facing.y * speed);
    }
}

static bool blow(RuleContext *ctx, const Behaviour *behaviour) {
    const Material *ahead = ctx_material(ctx, facing_of(ctx));
    if (!is_on(ctx) || (ahead->phase == PHASE_SOLID && !ahead->structure)) return false;
    return deferred_try(ctx, behaviour, blow_ahead, 0);
}

// Lays a beam through gas and what is clear, and heats all else that it meets.
static void shine_ahead(DeferredChange *change) {
    const RuleContext *ctx = &change->ctx;
    const Behaviour *behaviour = change->behaviour;
    const Offset facing = facing_of(ctx);
    for (Offset at = facing; ctx_in_world(ctx, at) && ctx_kind(ctx, at) != ctx->kind;
         at = offset_plus(at, facing, 1)) {
        const int x = ctx_x(ctx, at), y = ctx->y + at.y;
        const Kind kind = ctx_kind(ctx, at), beam = behaviour_kind(behaviour, 0);
        if (kind == KIND_AIR || kind == beam) {
            ctx_set(ctx, at, (Cell){.kind = beam, .amount = AMOUNT_FULL, .aux = facing.y != 0});
        } else if (!ctx_matches(ctx, at, behaviour->materials[1])) {
            if (ctx_material(ctx, at)->conduction) {
                const int heat = ctx_get(ctx, at).heat + behaviour->numbers[0];
                heat_set(ctx->world, x, y, clamp_int(heat, HEAT_MIN, HEAT_MAX));
            }
            if (ctx_phase(ctx, at) != PHASE_GAS) return;
        }
    }
}

static bool shine(RuleContext *ctx, const Behaviour *behaviour) {
    if (!is_on(ctx) || ctx_kind(ctx, facing_of(ctx)) == ctx->kind) return false;
    return deferred_try(ctx, behaviour, shine_ahead, 0);
}

// Drags along what lies on it, a few cells deep. It lifts what runs into it, so a belt may climb.
static void drag_load(DeferredChange *change) {
    enum { DEPTH = 4 };
    const RuleContext *ctx = &change->ctx;
    World *world = ctx->world;
    const Offset facing = facing_of(ctx), side = direction_offset(change->value);
    const bool is_step = facing.x && side.x;
    const int speed = behaviour_speed(change->behaviour);
    const int vx = facing.x * speed, vy = is_step ? speed : facing.y * speed;
    if (ctx_phase(ctx, side) == PHASE_SOLID)
        bodies_push(world, ctx->x + side.x, ctx->y + side.y, vx, vy);
    for (int i = 0; i < DEPTH; i++) {
        const Offset at = offset_plus(side, is_step ? ABOVE : side, i);
        uint8_t *cell = ctx_cell(ctx, at);
        if (cell_is_open(world, cell) || cell_phase(world, cell) == TRAIT_SOLID) return;
        cell_set_byte(world, cell, PLANE_VX, vx);
        if (vy) cell_set_byte(world, cell, PLANE_VY, vy);
        cell_changed(world, ctx->x + at.x, ctx->y + at.y);
    }
}

static inline bool is_load(const RuleContext *ctx, Offset at) {
    const Phase phase = ctx_phase(ctx, at);
    return phase == PHASE_SOLID ? ctx_material(ctx, at)->structure != STRUCTURE_NONE
                                : phase != PHASE_GAS;
}

// A level belt carries what is on top of it or behind it, and an upright one what is at its sides.
static bool convey(RuleContext *ctx, const Behaviour *behaviour) {
    enum { RIGHT = 1 << 0, TOP = 1 << 2, LEFT = 1 << 4 };
    static const unsigned carried[FACINGS] = {TOP | LEFT, LEFT | RIGHT, TOP | RIGHT, LEFT | RIGHT};
    if (!is_on(ctx)) return false;
    unsigned sides = ctx_where(ctx, RIGHT | TOP | LEFT, is_load);
    for (sides &= carried[ctx_aux(ctx, HERE) & AUX_FACING]; sides;)
        deferred_try(ctx, behaviour, drag_load, direction_take(&sides));
    return false;
}

static bool is_same(const RuleContext *ctx, Offset at, Kind first) {
    return ctx_kind(ctx, at) == first;
}

// Where something that passes through the machine can come out: at its far side, or else at the
// nearest edge of the liquid that is there.
static bool find_outlet(RuleContext *ctx, Offset way, Offset *outlet) {
    const Offset at = ctx_skip_same(ctx, HERE, way, THICKEST);
    *outlet = at;
    if (ctx_phase(ctx, at) != PHASE_LIQUID) return ctx_phase(ctx, at) == PHASE_GAS;
    Cluster pool;
    cluster_find(&pool, ctx, at, CLUSTER_REACH, is_same);
    if (pool.has_opening) *outlet = pool.opening;
    return pool.has_opening;
}

static void pump_through(DeferredChange *change) {
    RuleContext *ctx = &change->ctx;
    const Offset facing = facing_of(ctx), inlet = offset_plus(HERE, facing, -1);
    Offset outlet;
    if (!ctx_is_loose(ctx, inlet) || !find_outlet(ctx, facing, &outlet)) return;
    ctx_swap(ctx, inlet, outlet);
    if (outlet.x * facing.y != outlet.y * facing.x) return; // a bend has taken its speed
    const int speed = behaviour_speed(change->behaviour);
    Cell cell = ctx_get(ctx, outlet);
    cell.vx = (int8_t)(facing.x * speed + facing.y * ((int)ctx_random(ctx, 7) - 3));
    cell.vy = (int8_t)(facing.y * speed);
    if (cell.kind != KIND_AIR) ctx_set(ctx, outlet, cell);
}

static bool pump(RuleContext *ctx, const Behaviour *behaviour) {
    if (!is_on(ctx) || !ctx_is_loose(ctx, offset_plus(HERE, facing_of(ctx), -1))) return false;
    return deferred_try(ctx, behaviour, pump_through, 0);
}

// How high the top of a cell's liquid stands, in parts of a cell. Anything else counts as full.
static int level_at(const RuleContext *ctx, Offset at) {
    return at.y * AMOUNT_FULL +
           (ctx_phase(ctx, at) == PHASE_LIQUID ? ctx_amount(ctx, at) : AMOUNT_FULL);
}

// Does a pool stand more than a cell above what lies under an outlet? With less it would seesaw.
static bool has_head(RuleContext *ctx, Offset inlet, Offset outlet) {
    const int least = level_at(ctx, (Offset){outlet.x, outlet.y - 1}) + AMOUNT_FULL;
    Cluster pool;
    cluster_find(&pool, ctx, inlet, CLUSTER_REACH, is_same);
    for (int i = 0; i < pool.count; i++)
        if (level_at(ctx, pool.cells[i]) > least) return true;
    return false;
}

static void let_through(DeferredChange *change) {
    RuleContext *ctx = &change->ctx;
    const Offset from = direction_offset(change->value);
    Offset to;
    if (!ctx_is_loose(ctx, from) || !find_outlet(ctx, offset_plus(HERE, from, -1), &to)) return;
    const Phase phase = ctx_phase(ctx, from);
    if (phase == PHASE_GAS ? ctx_is_free(ctx, to)
                           : to.y < from.y || (phase == PHASE_LIQUID && has_head(ctx, from, to)))
        ctx_swap(ctx, from, to);
}

// Lets gas through, and anything else that would end up lower.
static bool admit(RuleContext *ctx, const Behaviour *behaviour) {
    if (!is_on(ctx)) return false;
    const unsigned first = 4 * ctx_random(ctx, 2);
    for (unsigned side = first; side < first + DIRECTIONS; side += 2)
        if (ctx_is_loose(ctx, direction_offset(side)))
            deferred_try(ctx, behaviour, let_through, side);
    return false;
}

const Rule machine_rules[] = {
    {{"blow", "n"}, blow, EVERY_TICK},     {{"shine", "msn"}, shine, EVERY_TICK},
    {{"convey", "n"}, convey, EVERY_TICK}, {{"pump", "n"}, pump, EVERY_TICK},
    {{"admit", ""}, admit, EVERY_TICK},    {.act = NULL},
};
