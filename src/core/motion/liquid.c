// Liquid between neighbouring cells: as much as fits pours down. liquid/ moves it sideways.
#include "core/motion/motion.h"

void liquid_take(World *world, int x, int y, int amount) {
    cell_take_liquid(world, cell_at(world, x, y), amount);
    cell_changed(world, x, y);
}

void liquid_give(World *world, int x, int y, const uint8_t *source, int amount) {
    x = wrap_x(world, x);
    if (!is_inside(world, x, y)) return;
    cell_add_liquid(world, cell_at(world, x, y), source, amount);
    marks_add(&world->marks, x, y, MARK_CHANGED);
}

void liquid_pour(World *world, int y, const CellList *list) {
    for (int i = 0; i < list->count; i++) {
        const int x = list->cells[i].x;
        uint8_t *cell = plane_row(world, PLANE_KIND, y) + x, *below = cell - world->row_stride;
        const int poured =
            min_int(cell_amount(world, cell), AMOUNT_FULL - cell_amount(world, below));
        cell_add_liquid(world, below, cell, poured);
        cell_take_liquid(world, cell, poured);
        marks_add(&world->marks, x, y - 1, MARK_CHANGED);
        marks_add(&world->marks, x, y, MARK_CHANGED);
    }
}
