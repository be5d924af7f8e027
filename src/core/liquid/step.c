// One pool's tick: it flows with momentum, or if it is calm, it settles.
#include "core/liquid/airlock.h"
#include "core/liquid/flow.h"
#include "core/liquid/stack.h"
#include "core/liquid/turns.h"

enum {
    CALM = 3 * AMOUNT_FULL / 16,      // a pool whose waves are no higher than this settles
    CALM_SPILL = AMOUNT_FULL / 2,     // the same for one that is running off
    CALM_SLICK = 5 * AMOUNT_FULL / 2, // and for the pits that fire leaves in a slick
    CREEP = AMOUNT_FULL / 32,         // and so does one with a steady flow as weak as this
    // The drag of a pool is DRAG times the root of its depth, over its width. These set the time in
    // which a dam break comes to rest: under 9 ticks for each cell of width.
    DRAG = 400,
    DRAG_MIN_DEPTH = 12 * AMOUNT_FULL,
    DRAG_MIN_WIDTH = 100,
    DRAG_MIN = 64,
    SMALL_WAVE = AMOUNT_FULL / 4, // has twice the drag of a large one
};

typedef struct {
    int spread;    // from the highest head that could give to the lowest that could take
    int swing;     // the height of the wave that the fastest face would make
    bool anchored; // some of it stands on something
    bool pushed;
    bool spills; // over an edge
    int64_t volume;
} PoolState;

// Air gets into a full column through any opening that is not submerged. But a stream that comes in
// by a submerged one sweeps it out again, so a siphon runs for as long as it is fed.
static bool lets_air_in(const Pool *pool, const Column *column, int feed_level) {
    bool open = false, fed = false;
    for (Flank side = SIDE_LEFT; side <= SIDE_RIGHT; side++) EACH_FACE(column, side, face) {
            const Column *other = face->ends[side];
            if (column_leaves_gap(other, face->lintel))
                open |= face->lintel >= feed_level &&
                        (!pool->world->gas || !hole_holds(pool, column, face, other));
            else
                fed |= face->speed * side_step(side) < -FLOW_UNIT / 32;
        }
    return open && !fed;
}

// While a pipe runs, a dip beside its inlet is no way in for air if the tank still stands above it.
static int highest_open_surface(const Pool *pool) {
    int highest = 0;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->volume && column->stack->ceiling == OPEN_SKY && !column->stack->pressure &&
            !column->stack->hanging)
            highest = max_int(highest, column_surface(column));
    }
    return highest;
}

static int swing_of(const Pool *pool) {
    int64_t energy = 0;
    EACH_POOL_FACE(pool, face) {
        const int64_t speed = face->speed / (FLOW_UNIT / 4096);
        const int depth = face->depths[face->speed < 0];
        energy = max_int64(energy, speed * speed * depth);
    }
    return (int)square_root(energy / AMOUNT_FULL);
}

static PoolState state_of(Pool *pool) {
    PoolState state = {0};
    int high = INT32_MIN, low = INT32_MAX, open = 0;
    int64_t heads = 0;
    const int feed_level = pool->has_mouth ? highest_open_surface(pool) - AMOUNT_FULL : 0;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        column->rigid = column_is_full(column);
        if (!column->rigid) {
            low = min_int(low, column->head);
            state.spills |= column->outlet;
            heads += column->head;
            open++;
        } else {
            column->vented = column->vented || lets_air_in(pool, column, feed_level);
            column->next_alike = pool->rigid;
            pool->rigid = column;
        }
        if (!column->volume) continue;
        if (column_can_give(column)) high = max_int(high, column->head);
        state.anchored |= !column->stack->hanging;
        state.volume += column->volume;
        state.pushed |= column->impulse != 0;
    }
    pool->mean_head = open ? (int)(heads / open) : 0;
    state.spread = high > low ? high - low : 0;
    state.swing = swing_of(pool);
    return state;
}

// In 65536ths a tick. A pool is damped by its width, so any size of tank swings about as many
// times. Small waves are damped more, so that they end.
static int drag_of(const Pool *pool, PoolState state) {
    const int span = pool->ends[SIDE_RIGHT]->x - pool->ends[SIDE_LEFT]->x;
    const int width =
        abs(span < -1 ? span + pool->world->width : span) + 1; // an outlet may be first
    const int wave_speed = (int)square_root(max_int64(state.volume / width, DRAG_MIN_DEPTH));
    const int drag = max_int(DRAG * wave_speed / max_int(width, DRAG_MIN_WIDTH), DRAG_MIN);
    const int wave = max_int(max_int(state.spread / 2, state.swing), SMALL_WAVE / 4);
    return drag + drag * SMALL_WAVE / wave;
}

// Liquid in a hole leaves at the speed of the face under it, so it must not fall as well. While one
// mouth of a pool runs, all are held.
static void hold_mouths(const Pool *pool) {
    EACH_POOL_FACE(pool, face) {
        if (!face->down) continue;
        face->speed = max_int(face->speed, 1);
        const int x = face->ends[0]->x;
        uint8_t *cell = cell_at(pool->world, x, face->bottom);
        if (cell_phase(pool->world, cell) != TRAIT_LIQUID) continue;
        // Gravity takes one off before anything moves.
        cell_set_byte(pool->world, cell, PLANE_VY, VY_LIFTED + 1);
        cell_changed(pool->world, x, face->bottom);
    }
}

static bool is_loaded(const Pool *pool) {
    if (!pool->world->gas && !pool->world->liquid->layered) return false;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->head != column_surface(column)) return true;
    }
    return false;
}

// Returns whether the pool is still on the move.
static bool flow(const Pool *pool, PoolState state) {
    flow_advect(pool, drag_of(pool, state));
    if (!pressure_solve(pool, is_loaded(pool))) {
        pool->world->out_of_memory = true;
        return false;
    }
    if (state.swing && state.swing < CREEP && !state.pushed && swing_of(pool) == state.swing)
        return false;
    flow_transport(pool);
    return transfer_apply(pool) || state.pushed || pool_mouth_speed(pool) > 0;
}

static bool has_gases(const World *world) {
    return world->phases & (phase_bit(TRAIT_LIGHT_GAS) | phase_bit(TRAIT_HEAVY_GAS));
}

// Whatever pool_finish may do must see the same heads, whichever of these the world once held.
static bool needs_fresh_measures(const World *world) {
    return world->liquid->layered || world->gas || has_gases(world);
}

void pool_step(Pool *pool) {
    if (pool->count == 1) return;
    if (pool->world->edges == EDGES_WRAP) pool_unwrap(pool);
    if (pool->world->gas && pool->faces) pool->open_head = pool_lowest_open_head(pool);
    const PoolState state = state_of(pool);
    const bool slumps = !state.spills && state.spread <= CALM_SLICK && state.swing <= CALM_SPILL &&
                        pool_is_slick(pool);
    const bool calm =
        slumps ||
        (max_int(state.spread, state.swing) <= (state.spills ? CALM_SPILL : CALM) && !state.pushed);
    const bool may_move = state.anchored && !pool->world->liquid->stalled;
    const bool in_pores = may_move && pool_seeps(pool),
               seeps = in_pores && (state.spread > CALM || !calm);
    pool->flowing = may_move && !calm && !seeps && flow(pool, state);
    pool->part->moved |= pool->flowing;
    if (pool->flowing) return;
    if (!seeps) EACH_POOL_FACE(pool, face) face->speed = 0;
    EACH_COLUMN(pool, SIDE_RIGHT, column) column->change = 0, column->rigid = false;
    if (!may_move) return;
    if (seeps)
        seep_plan(pool, pool_seep_shift(pool));
    else
        settle_plan(pool, in_pores ? pool_seep_shift(pool)
                          : slumps ? 1
                                   : 2 + pool->friction + !calm);
    if (!transfer_apply(pool)) return;
    pool->part->moved = true;
    if (!needs_fresh_measures(pool->world)) return;
    // Two layers that both made up for the same gap would undo each other for ever.
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->change && !column->outlet) stack_measure(pool->world, column->stack);
    }
}

void pool_finish(Pool *pool) {
    const World *world = pool->world;
    if (pool->flowing) {
        sediment_plan(pool);
        spray_throw(pool);
        if (pool_mouth_speed(pool) > 0) hold_mouths(pool);
    }
    if (world->gas && pool->faces) pool_meet_gas(pool);
    if (world->liquid->stalled) return;
    if (has_gases(world)) exchange_with_gas(pool);
    if (world->liquid->layered) exchange_layers(pool);
}
