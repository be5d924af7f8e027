// Whole cells, for a rule. A Cell is packed and unpacked at each call, so a function that runs for
// very many should be flattened, to keep it in registers.
#pragma once

#include "core/gas/gas.h"
#include "core/rules/context.h"

static inline Cell ctx_get(const RuleContext *ctx, Offset at) {
    return cell_get(ctx->world, ctx_x(ctx, at), ctx->y + at.y);
}

static inline int vapour_of(const World *world, Kind kind) {
    const Material *material = &world->materials.of[kind];
    return material->phase == PHASE_GAS ? material->expansion : 0;
}

// Takes a valid cell.
static inline void replace_cell(World *world, int x, int y, Cell cell) {
    if (!is_inside(world, x, y)) return;
    const uint8_t *old = plane_row(world, PLANE_KIND, y) + x;
    int vapour = vapour_of(world, cell.kind) * cell.amount;
    if (*old != KIND_AIR) vapour -= vapour_of(world, *old) * cell_amount(world, old);
    if (vapour) gas_evaporate(world, x, y, vapour / 100);
    cell_write(world, x, y, cell);
    marks_add(&world->marks, x, y, MARK_CHANGED);
}

// Vapour that this makes or takes away changes the pressure of its pocket.
static inline void ctx_set(const RuleContext *ctx, Offset at, Cell cell) {
    replace_cell(ctx->world, ctx_x(ctx, at), ctx->y + at.y, cell_made_valid(ctx->world, cell));
}

static inline Cell ctx_fresh(const RuleContext *ctx, Offset at, Kind kind) {
    return cell_fresh(ctx->world, kind, ctx_x(ctx, at), ctx->y + at.y);
}

// Is it the ice or snow of a liquid that leaves a residue when boiled?
static inline bool ctx_is_frozen_solution(const RuleContext *ctx, Offset at) {
    const Material *of = ctx->world->materials.of, *solution = &of[ctx_holds(ctx, at)];
    const Kind kind = ctx_kind(ctx, at), frozen = solution->below.into;
    return solution->above.residue != KIND_AIR && frozen != KIND_AIR &&
           (kind == frozen || kind == of[frozen].rubble);
}

// Ice that was brine remembers so, and is brine again when it melts.
static inline Cell fresh_keeping_solute(const RuleContext *ctx, Offset at, Kind into) {
    const Material *old = ctx_material(ctx, at);
    const Phase phase = ctx->world->materials.of[into].phase;
    const bool frozen = old->phase >= PHASE_POWDER && ctx_is_frozen_solution(ctx, at);
    const Kind held = frozen ? ctx_holds(ctx, at) : KIND_AIR;
    Cell cell = ctx_fresh(ctx, at, held != KIND_AIR && phase == PHASE_LIQUID ? held : into);
    if (phase >= PHASE_POWDER)
        cell.holds =
            old->above.residue != KIND_AIR && into == old->below.into ? ctx_kind(ctx, at) : held;
    return cell;
}

// What a cell would be as another material: a fresh one, with the same amount and motion. It keeps
// its heat too, unless the material has a heat of its own.
static inline Cell ctx_converted(const RuleContext *ctx, Offset at, Kind into) {
    const World *world = ctx->world;
    const uint8_t *old = ctx_cell(ctx, at);
    Cell cell = fresh_keeping_solute(ctx, at, into);
    if (cell.heat == 0) cell.heat = (int16_t)cell_word(world, old, PLANE_HEAT_LOW);
    if (into == KIND_AIR || *old == KIND_AIR) return cell;
    cell.amount = (uint16_t)cell_amount(world, old);
    cell.vx = (int8_t)cell_vx(world, old);
    cell.vy = (int8_t)cell_vy(world, old);
    return cell;
}

// These set the cell that ctx_fresh or ctx_converted gives. What is put comes from nowhere, and
// changes no pressure.
void ctx_put(const RuleContext *ctx, Offset at, Kind kind);
void ctx_convert(const RuleContext *ctx, Offset at, Kind into);
// Sets a fresh cell that `holds` what it came from.
void ctx_emit(RuleContext *ctx, Offset at, Kind kind, Kind source);
