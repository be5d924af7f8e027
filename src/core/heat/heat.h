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

// A material's way with heat, as the kernel needs it. From `coldest` to `hottest` it is stable.
typedef struct {
    int16_t conduction, cooling, coldest, hottest;
} Thermal;

Thermal heat_thermal(const Material *material);

// Rows that one task conducts. It reads the rows next to them from copies made before the pass, as
// other tasks change those. A copy is laid out as PLANE_HEAT_LOW and the plane after it.
typedef struct HeatBand {
    int from, to;
    const uint8_t *below, *above; // NULL at the floor, and at the top
} HeatBand;

// The lanes of the vector at x that are out of their stable range.
typedef struct UnstableCells {
    int x, y;
    uint64_t lanes;
} UnstableCells;

// They melt, freeze, boil, condense or light once all heat has flowed.
void heat_list_unstable(World *world, UnstableCells cells);
