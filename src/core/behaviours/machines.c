// What machines do while they are on. Whether they are is for core/circuits to say.
#include "core/air/air.h"
#include "core/bodies/push.h"
#include "core/heat/heat.h"
#include "core/hero/heroes.h"
#include "core/rules/deferred.h"
#include "core/rules/rule.h"

// A fan also pushes what is in line with it, which may be in a pipe too narrow for the air's
// squares.
static void blow_ahead(DeferredChange *change) {
    const RuleContext *ctx = &change->ctx;
    const Offset facing = ctx_facing(ctx);
    const int speed = behaviour_speed(change->behaviour);
    air_blow_duct(ctx->world, ctx->x + facing.x, ctx->y + facing.y, (Point){facing.x, facing.y},
                  speed);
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
    const Material *ahead = ctx_material(ctx, ctx_facing(ctx));
    if (!ctx_is_on(ctx) || (ahead->phase == PHASE_SOLID && !ahead->structure)) return false;
    return deferred_try_in_turn(ctx, behaviour, blow_ahead);
}

// Lays a beam through gas and what is clear, and heats all else that it meets.
static void shine_ahead(DeferredChange *change) {
    const RuleContext *ctx = &change->ctx;
    const Behaviour *behaviour = change->behaviour;
    const Offset facing = ctx_facing(ctx);
    for (Offset at = facing; ctx_in_world(ctx, at) && ctx_kind(ctx, at) != ctx->kind;
         at = offset_plus(at, facing, 1)) {
        const int x = ctx_x(ctx, at), y = ctx->y + at.y;
        if (ctx->world->heroes && heroes_stop_beam(ctx->world, x, y)) return;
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
    if (!ctx_is_on(ctx) || ctx_kind(ctx, ctx_facing(ctx)) == ctx->kind) return false;
    return deferred_try(ctx, behaviour, shine_ahead, 0);
}

// Drags along what lies on it, a few cells deep. It lifts what runs into it, so a belt may climb.
static void drag_load(DeferredChange *change) {
    enum { DEPTH = 4 };
    const RuleContext *ctx = &change->ctx;
    World *world = ctx->world;
    const Offset facing = ctx_facing(ctx), side = direction_offset(change->value);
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
    if (!ctx_is_on(ctx)) return false;
    unsigned sides = ctx_where(ctx, RIGHT | TOP | LEFT, is_load);
    for (sides &= carried[ctx_aux(ctx, HERE) & AUX_FACING]; sides;)
        deferred_try(ctx, behaviour, drag_load, direction_take(&sides));
    return false;
}

const Rule machine_rules[] = {
    {{"blow", "n"}, .act = blow},
    {{"shine", "msn"}, .act = shine},
    {{"convey", "n"}, .act = convey},
    {.act = NULL},
};
