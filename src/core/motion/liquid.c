// Liquid between neighbouring cells: as much as fits pours down. liquid/ moves it sideways.
#include "core/motion/motion.h"

void liquid_take(World *world, int x, int y, int amount) {
    uint8_t *cell = cell_at(world, x, y);
    const int left = cell_amount(world, cell) - amount;
    if (left)
        cell_set_word(world, cell, PLANE_AMOUNT_LOW, left);
    else
        for (int plane = 0; plane < world->planes_in_use; plane++)
            cell_set_byte(world, cell, plane, 0);
    cell_changed(world, x, y);
}

void liquid_give(World *world, int x, int y, const uint8_t *source, int amount) {
    x = wrap_x(world, x);
    if (!is_inside(world, x, y)) return;
    uint8_t *cell = cell_at(world, x, y);
    const int total = cell_amount(world, cell) + amount;
    if (*cell == KIND_AIR) {
        for (int plane = 0; plane < world->planes_in_use; plane++)
            cell_set_byte(world, cell, plane, cell_byte(world, source, plane));
        const int traits = cell_byte(world, cell, PLANE_TRAITS);
        if ((traits & TRAIT_SHADE) == SHADE_FOAM)
            cell_set_byte(world, cell, PLANE_TRAITS, traits & ~TRAIT_SHADE);
        cell_set_byte(world, cell, PLANE_VX, 0);
        cell_set_byte(world, cell, PLANE_VY, 0);
    } else if (world->planes_in_use > PLAIN_PLANES) {
        const int heat = (int16_t)cell_word(world, cell, PLANE_HEAT_LOW);
        const int gap = (int16_t)cell_word(world, source, PLANE_HEAT_LOW) - heat;
        cell_set_word(world, cell, PLANE_HEAT_LOW, heat + gap * amount / total);
    }
    cell_set_word(world, cell, PLANE_AMOUNT_LOW, total);
    marks_add(&world->marks, x, y, MARK_CHANGED);
}

void liquid_pour(World *world, int y, const CellList *list) {
    for (int i = 0; i < list->count; i++) {
        const int x = list->cells[i].x;
        const uint8_t *cell = cell_at(world, x, y), *below = cell - world->row_stride;
        const int poured =
            min_int(cell_amount(world, cell), AMOUNT_FULL - cell_amount(world, below));
        liquid_give(world, x, y - 1, cell, poured);
        liquid_take(world, x, y, poured);
    }
}
