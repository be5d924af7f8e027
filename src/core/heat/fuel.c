#include "core/heat/fuel.h"

static inline bool is_porous(const RuleContext *ctx, Offset at) {
    return ctx_material(ctx, at)->porous;
}

bool fuel_breathes(const RuleContext *ctx, Offset at) {
    const RuleContext there = ctx_neighbour(ctx, at);
    return there.material->oxidiser || ctx_where(&there, AROUND, is_porous);
}

bool fuel_light(const RuleContext *ctx, Offset at) {
    const Kind kind = ctx_kind(ctx, at);
    const Material *material = ctx_material(ctx, at);
    if (material->burns_into == KIND_AIR || material->burns_into == kind) return false;
    Cell cell = ctx_converted(ctx, at, material->burns_into);
    if (material->fuel) cell.aux = (uint16_t)material->fuel;
    cell.holds = kind;
    ctx_set(ctx, at, cell);
    return true;
}
