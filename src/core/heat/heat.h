// Temperature, and the changes of state that it brings.
#pragma once

#include "core/cell.h"

static inline int16_t heat_at(const World *world, int x, int y) {
    return (int16_t)cell_word(world, cell_at(world, x, y), PLANE_HEAT_LOW);
}

// Sets the heat of a cell inside a world whose heat planes are in use.
static inline void heat_set(World *world, int x, int y, int heat) {
    ASSERT(world->planes_in_use == PLANE_COUNT && heat >= HEAT_MIN && heat <= HEAT_MAX);
    if (heat_at(world, x, y) == heat) return;
    cell_set_word(world, cell_at(world, x, y), PLANE_HEAT_LOW, heat);
    marks_add(&world->marks, x, y, MARK_WARMED);
}

enum { TICKS_AT_ONCE = 4 }; // that a main tick stands for. All cooling is done in those

// A material's way with heat, as the kernel needs it. From `coldest` to `hottest` it is stable.
typedef struct {
    int16_t conduction, cooling, coldest, hottest;
} Thermal;

// For this tick.
Thermal heat_thermal(const World *world, const Material *material);
// The heat on its way across the left side of a strip, for each row. It is all zero between ticks.
// NULL at an edge that does not wrap. The index may be one past the last strip's.
int16_t *heat_seam(const World *world, int strip);
// Melts, freezes, boils, condenses or lights a cell that is out of its stable range.
void heat_change_state(World *world, int x, int y);
