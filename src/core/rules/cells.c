#include "core/rules/cells.h"

__attribute__((flatten)) void ctx_put(const RuleContext *ctx, Offset at, Kind kind) {
    cell_set(ctx->world, ctx_x(ctx, at), ctx->y + at.y, ctx_fresh(ctx, at, kind));
}

__attribute__((flatten)) void ctx_convert(const RuleContext *ctx, Offset at, Kind into) {
    ctx_set(ctx, at, ctx_converted(ctx, at, into));
}

__attribute__((flatten)) void ctx_emit(RuleContext *ctx, Offset at, Kind kind, Kind source) {
    Cell cell = ctx_fresh(ctx, at, kind);
    if (kind != KIND_AIR) {
        cell.shade = (uint8_t)ctx_random(ctx, SHADES); // quicker to draw than a fresh cell's
        cell.holds = source;
    }
    replace_cell(ctx->world, ctx_x(ctx, at), ctx->y + at.y, cell);
}
