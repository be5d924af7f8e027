#include "core/rules/context.h"

enum { MAX_OUTLET_HEIGHT = 256 };

static inline unsigned directions_in_world(const RuleContext *ctx) {
    const Point at = {ctx->x, ctx->y};
    return is_interior(ctx->world, at) ? AROUND : ctx_where(ctx, AROUND, ctx_in_world);
}

static inline unsigned directions_matching(const RuleContext *ctx, unsigned among,
                                           Selector selector) {
    unsigned found = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        if (among >> direction & 1)
            found |= (unsigned)ctx_matches(ctx, direction_offset(direction), selector) << direction;
    return found;
}

// Each of these sets of directions has a copy of the loop with no branch in it.
__attribute__((flatten)) unsigned ctx_matching(const RuleContext *ctx, unsigned among,
                                               Selector selector) {
    const unsigned found = among == SIDES ? directions_matching(ctx, SIDES, selector)
                                          : directions_matching(ctx, AROUND, selector);
    return found & among & directions_in_world(ctx);
}

bool ctx_pick(RuleContext *ctx, unsigned directions, Offset *picked) {
    if (!directions) return false;
    const uint32_t skip = ctx_random(ctx, count_bits(directions));
    for (uint32_t i = 0; i < skip; i++) direction_take(&directions);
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
    const World *world = ctx->world;
    const int most = min_int(MAX_OUTLET_HEIGHT, world->height - 1 - ctx->y);
    const uint8_t *cell = ctx_cell(ctx, ABOVE);
    int y = 1;
    for (; y <= most && *cell != KIND_AIR && cell_phase(world, cell) != TRAIT_SOLID; y++)
        cell += world->row_stride;
    *outlet = (Offset){0, y};
    return y <= most && *cell == KIND_AIR;
}

unsigned ctx_touching(const RuleContext *ctx, Selector selector) {
    unsigned found = ctx_matching(ctx, AROUND, selector);
    for (unsigned corners = found & CORNERS; corners;) {
        const unsigned corner = direction_take(&corners);
        if (ctx_corner_is_blocked(ctx, direction_offset(corner))) found &= ~(1U << corner);
    }
    return found;
}

// Is the solid at one side of a corner part of a thin diagonal wall that runs through that corner?
static bool is_thin_wall(const RuleContext *ctx, Offset flank, Offset corner) {
    const Kind wall = ctx_kind(ctx, flank);
    const Offset onward = {3 * flank.x - corner.x, 3 * flank.y - corner.y};
    return ctx_kind(ctx, onward) == wall && ctx_kind(ctx, (Offset){onward.x, flank.y}) != wall &&
           ctx_kind(ctx, (Offset){flank.x, onward.y}) != wall;
}

bool ctx_line_continues(const RuleContext *ctx, Offset at) {
    if (!ctx_corner_is_blocked(ctx, at)) return true;
    return ctx_phase(ctx, HERE) == PHASE_SOLID && ctx_phase(ctx, at) == PHASE_SOLID &&
           !is_thin_wall(ctx, (Offset){at.x, 0}, at) && !is_thin_wall(ctx, (Offset){0, at.y}, at);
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
