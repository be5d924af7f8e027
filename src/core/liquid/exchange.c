// Where there is no air, a cell cannot be split, and liquid moves only by trading whole cells.
// Every trade lowers the world's weight as a whole, so they come to an end, level to about a cell.
#include "core/gas/gas.h"
#include "core/liquid/cells.h"
#include "core/liquid/flow.h"

// Moving a cell narrows a gap by two cells, so only a gap of more than one is worth it.
enum { LEAST_GAP = AMOUNT_FULL + AMOUNT_FULL / 16, MOST_TRADES = 8 };

// The highest column that can give a cell, and the lowest that has gas in its way.
static bool find_pair(const Pool *pool, Column **from, Column **to) {
    *from = *to = NULL;
    EACH_COLUMN(pool, pool->lead, column) {
        if (column->volume >= AMOUNT_FULL && column_can_give(column) &&
            (!*from || column->head > (*from)->head))
            *from = column;
        if (column->stack->under_gas && (column->outlet || !column->above) &&
            (!*to || column->head < (*to)->head))
            *to = column;
    }
    return *from && *to &&
           (*from)->head - (*to)->head >
               LEAST_GAP +
                   ((*from)->stack->stiffness + (*to)->stack->stiffness) * (AMOUNT_FULL / 256);
}

// The highest full cell of one column trades places with the gas over the other.
static bool trade(const Pool *pool, Column *from, Column *to) {
    World *world = pool->world;
    int y = from->top - 1;
    y -= cell_amount(world, cell_at(world, from->x, y)) < AMOUNT_FULL;
    const uint8_t *cell = cell_at(world, from->x, y);
    if (y < from->bottom || *cell != from->kind || cell_amount(world, cell) < AMOUNT_FULL ||
        !is_inside(world, to->x, to->top) || !cell_is_open(world, cell_at(world, to->x, to->top)))
        return false;
    world_swap(world, from->x, y, to->x, to->top);
    pool->part->moved = true;
    gas_displace(world, from->x, from->stack->gas, -AMOUNT_FULL);
    gas_displace(world, to->x, to->stack->gas, AMOUNT_FULL);
    for (; cell_is_pooled(world, cell_at(world, from->x, y + 1)); y++)
        world_swap(world, from->x, y, from->x, y + 1);
    // The columns' cells are out of date now, so neither trades again in this tick.
    from->volume = 0;
    to->stack->under_gas = from->stack->under_gas = false;
    return true;
}

void exchange_with_gas(const Pool *pool) {
    Column *from, *to;
    for (int trades = min_int(1 + (pool->count >> (3 + pool->friction)), MOST_TRADES); trades--;)
        if (!find_pair(pool, &from, &to) || !trade(pool, from, to)) return;
}

static bool is_lighter_liquid(const World *world, int x, int y, Kind kind) {
    const uint8_t *cell = cell_at(world, x, y);
    return *cell < kind && cell_is_pooled(world, cell);
}

static int weight_at(const World *world, int x, int y) {
    return material_at(world, x, y)->density * cell_amount(world, cell_at(world, x, y));
}

// The top cell goes along the lighter liquid beside it, to the nearest place where it can sink. One
// that is part full may weigh less than what it would lift.
static void sink_beside(const Pool *pool, const Column *column, int step) {
    World *world = pool->world;
    const int y = column->top - 1;
    if (kind_at(world, column->x, y) != column->kind) return;
    for (int far = 1; far < world->width; far++) {
        const int x = column->x + step * far;
        if (!is_lighter_liquid(world, x, y, column->kind)) return;
        if (!is_lighter_liquid(world, x, y - 1, column->kind)) continue;
        if (weight_at(world, column->x, y) <= weight_at(world, x, y - 1)) return;
        world_swap(world, column->x, y, x, y - 1);
        pool->part->moved = true;
        return;
    }
}

static bool is_shut_in(const Column *column, Flank side) {
    bool shut = !column->stack->air;
    EACH_FACE(column, side, face)
    shut |= !face->ends[side]->stack->air;
    return shut;
}

void exchange_layers(const Pool *pool) {
    EACH_COLUMN(pool, pool->lead, column) {
        if (column->top == column->bottom) continue;
        for (int turn = 0; turn < 2; turn++) {
            const Flank side = turn ? !pool->lead : pool->lead;
            if (is_shut_in(column, side)) sink_beside(pool, column, side_step(side));
        }
    }
}
