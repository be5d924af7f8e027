#include "core/rules/context.h"

enum { MAX_OUTLET_HEIGHT = 64 };

unsigned ctx_matching(const RuleContext *ctx, unsigned among, Selector selector) {
    unsigned found = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        if (among >> direction & 1 && ctx_in_world(ctx, at))
            found |= (unsigned)ctx_matches(ctx, at, selector) << direction;
    }
    return found;
}

bool ctx_pick(RuleContext *ctx, unsigned directions, Offset *picked) {
    if (!directions) return false;
    for (uint32_t skip = ctx_random(ctx, __builtin_popcount(directions)); skip > 0; skip--)
        direction_take(&directions);
    *picked = direction_offset(direction_take(&directions));
    return true;
}

Offset ctx_skip_same(const RuleContext *ctx, Offset from, Offset step, int most) {
    const Kind kind = ctx_kind(ctx, from);
    while (most-- > 0 && ctx_kind(ctx, from) == kind) from = offset_plus(from, step, 1);
    return from;
}

int ctx_count_ahead(const RuleContext *ctx, Offset step, int reach, Selector selector) {
    int count = 0;
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            const Offset at = {step.x + x, step.y + y};
            count += x * step.x + y * step.y >= 0 && ctx_in_world(ctx, at) &&
                     ctx_matches(ctx, at, selector);
        }
    return count;
}

bool ctx_find_outlet(const RuleContext *ctx, Offset *outlet) {
    for (*outlet = (Offset){0, 1}; outlet->y <= MAX_OUTLET_HEIGHT; outlet->y++) {
        if (!ctx_in_world(ctx, *outlet) || ctx_material(ctx, *outlet)->phase == PHASE_SOLID) break;
        if (ctx_kind(ctx, *outlet) == KIND_AIR) return true;
    }
    return false;
}

bool ctx_corner_is_blocked(const RuleContext *ctx, Offset at) {
    if (at.x == 0 || at.y == 0) return false;
    const Material *beside = ctx_material(ctx, (Offset){at.x, 0});
    const Material *over = ctx_material(ctx, (Offset){0, at.y});
    return beside->phase == PHASE_SOLID && over->phase == PHASE_SOLID && !beside->flammability &&
           !over->flammability && beside != ctx->material && over != ctx->material;
}

Cell ctx_get(const RuleContext *ctx, Offset at) {
    return world_get(ctx->world, ctx_x(ctx, at), ctx->y + at.y);
}

void ctx_set(const RuleContext *ctx, Offset at, Cell cell) {
    world_set(ctx->world, ctx_x(ctx, at), ctx->y + at.y, cell);
}

Cell ctx_fresh(const RuleContext *ctx, Offset at, Kind kind) {
    return world_fresh(ctx->world, kind, ctx_x(ctx, at), ctx->y + at.y);
}

Cell ctx_converted(const RuleContext *ctx, Offset at, Kind into) {
    const World *world = ctx->world;
    const uint8_t *old = ctx_cell(ctx, at);
    Cell cell = ctx_fresh(ctx, at, into);
    if (cell.heat == 0) cell.heat = (int16_t)cell_word(world, old, PLANE_HEAT_LOW);
    if (into == KIND_AIR || *old == KIND_AIR) return cell;
    cell.amount = (uint16_t)cell_amount(world, old);
    cell.vx = (int8_t)cell_vx(world, old);
    cell.vy = (int8_t)cell_vy(world, old);
    return cell;
}

void ctx_put(const RuleContext *ctx, Offset at, Kind kind) {
    ctx_set(ctx, at, ctx_fresh(ctx, at, kind));
}

void ctx_convert(const RuleContext *ctx, Offset at, Kind into) {
    ctx_set(ctx, at, ctx_converted(ctx, at, into));
}

void ctx_set_aux(const RuleContext *ctx, unsigned aux) {
    ASSERT(aux <= UINT16_MAX && ctx_in_world(ctx, HERE));
    if (aux == ctx_aux(ctx, HERE)) return;
    cell_set_word(ctx->world, ctx_cell(ctx, HERE), PLANE_AUX_LOW, (int)aux);
    marks_add(&ctx->world->marks, ctx->x, ctx->y, WAKE_REACTION | MARK_COUNTED);
}

void ctx_swap(const RuleContext *ctx, Offset one, Offset other) {
    world_swap(ctx->world, ctx->x + one.x, ctx->y + one.y, ctx->x + other.x, ctx->y + other.y);
}

Cell ctx_toss(RuleContext *ctx, Cell cell, int speed) {
    const int half = clamp_int(speed, 0, SPEED_MAX) / 2;
    cell.vx = (int8_t)((int)ctx_random(ctx, 2 * half + 1) - half);
    cell.vy = (int8_t)(half + (int)ctx_random(ctx, half + 1));
    return cell;
}
