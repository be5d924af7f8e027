// White water. The top of a fast or leaping column foams. One that a wall stops throws spray, and
// one that is driven out of an upright pipe leaves it as a jet.
#include "core/liquid/flow.h"
#include "core/liquid/stack.h"

// In a cell's units of speed.
enum { FOAMING_SPEED = 10, JETTING_RISE = 2, SPRAYING_RISE = 5, MOST_SPRAY = 5 };

// Is there a wall just ahead, at half the column's height?
static bool is_stopped(const World *world, const Column *column, int step) {
    const int y = (column->bottom + column->top) / 2;
    for (int far = 1; far <= 3; far++)
        if (cell_phase(world, cell_at(world, column->x + far * step, y)) == TRAIT_SOLID)
            return true;
    return false;
}

// Drops go up about as fast as the surface does, and back from the wall.
static void throw_drops(World *world, const Column *column, int rise, int back, uint32_t random) {
    const int drops = min_int(rise / SPRAYING_RISE, MOST_SPRAY);
    for (int y = column->top - 1; y >= max_int(column->top - drops, column->bottom + 1); y--) {
        uint8_t *cell = cell_at(world, column->x, y);
        if (*cell != column->kind) return;
        random = scramble(random);
        const int vy = min_int(SPEED_UNIT / 2 + rise * (int)(8 + random % 16) / 16, SPEED_MAX);
        cell_set_byte(world, cell, PLANE_VY, vy);
        cell_set_byte(world, cell, PLANE_VX, back * (int)(1 + (random >> 8) % 10));
        cell_set_foam(world, cell);
        cell_changed(world, column->x, y);
    }
}

static int columns_apart(const World *world, const Column *first, const Column *second) {
    const int apart = abs(first->x - second->x);
    return world->edges == EDGES_WRAP ? min_int(apart, world->width - apart) : apart;
}

// The mean rise of all the columns that cross a row of a pipe.
static int rise_in_pipe(const World *world, const Column *column, int row) {
    int change = column->change, count = 1;
    for (Flank side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        int reach = 0;
        while (cell_phase(world, cell_at(world, column->x + (reach + 1) * side_step(side), row)) !=
               TRAIT_SOLID)
            reach++;
        for (const Column *other = column->along[side];
             other && columns_apart(world, other, column) <= reach; other = other->along[side])
            if (other->bottom <= row && row <= other->top) change += other->change;
        count += reach;
    }
    return change / count / (AMOUNT_FULL / SPEED_UNIT);
}

// What has risen past the end of a pipe in this tick flies on. Returns whether there is a pipe.
static bool throw_jet(World *world, const Column *column, int rise) {
    const int lowest = max_int(column->top - rise / SPEED_UNIT - 3, column->bottom + 1);
    if (!is_between_solids(world, column->x, lowest - 1)) return false;
    // One side of a slosh rises too, and to throw that would feed the slosh for ever.
    rise = min_int(rise, rise_in_pipe(world, column, lowest - 1));
    if (rise < JETTING_RISE) return true;
    for (int y = column->top - 1; y >= lowest && !is_between_solids(world, column->x, y); y--) {
        cell_set_byte(world, cell_at(world, column->x, y), PLANE_VY, min_int(rise, SPEED_MAX));
        cell_changed(world, column->x, y);
    }
    return true;
}

void spray_throw(const Pool *pool) {
    World *world = pool->world;
    const uint32_t key = world_random(world, 0, 0, SALT_SPRAY);
    const int least_rise = pool->rigid ? JETTING_RISE : SPRAYING_RISE;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        const int speed = column->speed / (256 / SPEED_UNIT);
        const int rise = max_int(column->change, 0) / (AMOUNT_FULL / SPEED_UNIT);
        const int excess = ((abs(speed) + rise) >> pool->friction) - FOAMING_SPEED;
        if (((excess <= 0) & (rise < least_rise)) | (column->top == column->bottom)) continue;
        uint8_t *top = cell_at(world, column->x, column->top - 1);
        if (*top != column->kind || !cell_is_open(world, top + world->row_stride)) continue;
        if (pool->rigid && rise >= JETTING_RISE && throw_jet(world, column, rise)) continue;
        if (pool->friction > 1) continue;
        const uint32_t random = scramble(key + (uint32_t)(column->x << 16 | column->top));
        if ((int)(random % 32) < excess && !pool->friction) {
            cell_set_foam(world, top);
            cell_changed(world, column->x, column->top - 1);
        }
        if (rise >= SPRAYING_RISE && speed && random >> 31 == 0 &&
            is_stopped(world, column, sign_of(speed)))
            throw_drops(world, column, rise, -sign_of(speed), random);
    }
}
