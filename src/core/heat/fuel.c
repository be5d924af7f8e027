#include "core/heat/fuel.h"

#include "core/rules/cells.h"

static inline bool is_porous(const RuleContext *ctx, Offset at) {
    return ctx_material(ctx, at)->porous;
}

// Does air come from any of some directions? Not through the corners of a diagonal wall, unless
// that can burn too.
static inline bool lets_air_in(const RuleContext *ctx, unsigned among) {
    unsigned porous = ctx_where(ctx, AROUND, is_porous) & among;
    if (porous & SIDES) return true;
    while (porous) {
        const Offset at = direction_offset(direction_take(&porous));
        if (!ctx_corner_is_blocked(ctx, at) || fuel_is_at(ctx, (Offset){at.x, 0}) ||
            fuel_is_at(ctx, (Offset){0, at.y}))
            return true;
    }
    return false;
}

static inline bool is_spent(const RuleContext *ctx, Offset at) {
    return gas_is_spent(ctx->world, ctx->x + at.x, ctx->y + at.y);
}

bool fuel_is_starved(const RuleContext *ctx) {
    if (!gas_has_spent(ctx->world)) return false;
    const unsigned spent = ctx_where(ctx, AROUND, is_spent);
    return spent && !lets_air_in(ctx, ~spent);
}

bool fuel_breathes(const RuleContext *ctx, Offset at) {
    const RuleContext there = ctx_neighbour(ctx, at);
    return there.material->oxidiser || (lets_air_in(&there, AROUND) && !fuel_is_starved(&there));
}

void fuel_use_oxygen(const RuleContext *ctx, Offset at, int amount) {
    for (unsigned direction = 0; amount && direction < DIRECTIONS; direction += 2) {
        const Offset side = offset_plus(at, direction_offset(direction), 1);
        if (gas_breathe(ctx->world, ctx->x + side.x, ctx->y + side.y, amount)) return;
    }
}

__attribute__((flatten)) bool fuel_light(const RuleContext *ctx, Offset at) {
    const Kind kind = ctx_kind(ctx, at);
    const Material *material = ctx_material(ctx, at);
    if (material->burns_into == KIND_AIR || material->burns_into == kind) return false;
    Cell cell = ctx_converted(ctx, at, material->burns_into);
    if (material->fuel) cell.aux = (uint16_t)material->fuel;
    cell.holds = kind;
    ctx_set(ctx, at, cell);
    const Material *burning = ctx_material(ctx, at);
    if (burning->phase == PHASE_GAS && !material->oxidiser)
        fuel_use_oxygen(ctx, at, burning->breath * cell.amount);
    return true;
}

void fuel_put_out(const RuleContext *ctx, Kind otherwise) {
    enum { DOUSED_HEAT = 60 };
    const Kind fuel = ctx_holds(ctx, HERE);
    Cell cell = ctx_converted(ctx, HERE, fuel != KIND_AIR ? fuel : otherwise);
    cell.heat = DOUSED_HEAT;
    ctx_set(ctx, HERE, cell);
}
