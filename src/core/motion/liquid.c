// Liquid between neighbouring cells: as much as fits pours down, and the rest evens out sideways.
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

static void transfer(World *world, int x, int y, int to_x, int to_y, int amount) {
    if (!amount) return;
    liquid_give(world, to_x, to_y, cell_at(world, x, y), amount);
    liquid_take(world, x, y, amount);
}

void liquid_pour(World *world, int y, const CellList *list) {
    for (int i = 0; i < list->count; i++) {
        const int x = list->cells[i].x;
        const uint8_t *cell = cell_at(world, x, y), *below = cell - world->row_stride;

        const int poured =
            min_int(cell_amount(world, cell), AMOUNT_FULL - cell_amount(world, below));
        transfer(world, x, y, x, y - 1, poured);
    }
}

// At most a third of the difference, so that two inflows cannot overfill a cell, nor two outflows
// empty one.
static int flux_toward(const World *world, const uint8_t *cell, int x, int y, int side) {
    enum { LEAST_DIFFERENCE = 8 };
    static const int sixty_fourths[MAX_FRICTION + 1] = {21, 12, 5, 2};
    const uint8_t *other = cell_at(world, x + side, y);
    const int friction = cell_friction(world, cell);
    const int difference = cell_amount(world, cell) - cell_amount(world, other);
    if (*other == KIND_AIR) {
        // Air that two liquids want goes to the denser.
        const uint8_t *rival = cell_at(world, x + 2 * side, y);
        if (difference < thinnest_puddle(friction)) return 0;
        if (*rival > *cell && cell_phase(world, rival) == TRAIT_LIQUID) return 0;
    } else if (*other != *cell || difference < LEAST_DIFFERENCE) {
        return 0;
    }
    return difference * sixty_fourths[friction] / 64;
}

typedef struct {
    int16_t x, left, right;
} SideFlows;

// Every flow is gathered from the old amounts before any is applied, so no side is served first.
void liquid_flow(World *world, int y, const CellList *list) {
    SideFlows flows[WORLD_MAX_SIDE];
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        const int x = list->cells[i].x;
        const uint8_t *cell = cell_at(world, x, y);
        if (cell_phase(world, cell) != TRAIT_LIQUID) continue;
        const int sides = list->cells[i].value;
        const int left = sides & FLOW_LEFT ? flux_toward(world, cell, x, y, -1) : 0;
        const int right = sides & FLOW_RIGHT ? flux_toward(world, cell, x, y, 1) : 0;
        if (left || right) flows[count++] = (SideFlows){(int16_t)x, (int16_t)left, (int16_t)right};
    }
    for (int i = 0; i < count; i++) {
        transfer(world, flows[i].x, y, flows[i].x - 1, y, flows[i].left);
        transfer(world, flows[i].x, y, flows[i].x + 1, y, flows[i].right);
    }
}
