// White water. The top of a fast or leaping column foams, and one that a wall stops throws spray.
#include "core/liquid/flow.h"

// In a cell's units of speed.
enum { FOAMING_SPEED = 10, SPRAYING_RISE = 5, MOST_SPRAY = 3 };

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
        const int vy = min_int(SPEED_UNIT / 2 + rise * (int)(8 + random % 16) / 16, 3 * SPEED_UNIT);
        cell_set_byte(world, cell, PLANE_VY, vy);
        cell_set_byte(world, cell, PLANE_VX, back * (int)(1 + (random >> 8) % 10));
        cell_set_foam(world, cell);
        cell_changed(world, column->x, y);
    }
}

void spray_throw(const Pool *pool) {
    World *world = pool->world;
    if (pool->friction > 1) return;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->top == column->bottom) continue;
        const int speed = column_speed(column) / (256 / SPEED_UNIT);
        const int rise = max_int(column->change, 0) / (AMOUNT_FULL / SPEED_UNIT);
        const int excess = (abs(speed) + rise) / (1 + pool->friction) - FOAMING_SPEED;
        if (excess <= 0 && rise < SPRAYING_RISE) continue;
        uint8_t *top = cell_at(world, column->x, column->top - 1);
        if (*top != column->kind || !cell_is_open(world, top + world->row_stride)) continue;
        const uint32_t random = world_random(world, column->x, column->top, SALT_SPRAY);
        if ((int)(random % 32) < excess && !pool->friction) {
            cell_set_foam(world, top);
            cell_changed(world, column->x, column->top - 1);
        }
        if (rise >= SPRAYING_RISE && speed && random >> 30 == 0 &&
            is_stopped(world, column, sign_of(speed)))
            throw_drops(world, column, rise, -sign_of(speed), random);
    }
}
