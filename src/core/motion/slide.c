// A grain or drop that cannot fall tries the two lower diagonals.
#include "core/motion/motion.h"

// Air and gas let anything in. A liquid trades places with lighter matter, and a powder with a
// lighter liquid, but only from real rest: what is sinking goes straight down.
static bool gives_way(const World *world, const uint8_t *cell, const uint8_t *other) {
    if (cell_is_open(world, other)) return true;
    return *other < *cell && !cell_vy(world, cell) && cell_is_settled(world, other) &&
           (cell_phase(world, cell) == TRAIT_LIQUID || cell_phase(world, other) == TRAIT_LIQUID);
}

// Some grains of a rough powder hold on unless the drop is deeper, so its piles are steeper.
static bool clings(const World *world, const uint8_t *cell) {
    const int shade = cell_byte(world, cell, PLANE_TRAITS) & TRAIT_SHADE;
    return cell_phase(world, cell) == TRAIT_POWDER &&
           cell_friction(world, cell) + shade > MAX_FRICTION;
}

// The side cell must give way too: that is what makes a diagonal wall hold.
static bool can_slide(const World *world, const uint8_t *cell, int to_x, int y) {
    const uint8_t *side = cell_at(world, to_x, y), *target = side - world->row_stride;
    return gives_way(world, cell, target) && gives_way(world, cell, side) &&
           cell_vy(world, target) != VY_LIFTED &&
           (!clings(world, cell) || gives_way(world, cell, target - world->row_stride));
}

static void slide(World *world, int x, int y) {
    uint8_t *cell = cell_at(world, x, y);
    if (cell_is_open(world, cell)) return;
    const bool left = can_slide(world, cell, x - 1, y), right = can_slide(world, cell, x + 1, y);
    if (!left && !right) return;
    const uint32_t chance = world_random(world, x, y, SALT_SLIDE);
    if (chance & ((1U << cell_friction(world, cell)) - 1)) {
        marks_add(&world->marks, x, y, WAKE_MOTION);
        return;
    }
    const int side = right && (!left || chance >> 31) ? 1 : -1;
    world_swap(world, x, y, x + side, y - 1);
    if (*cell != KIND_AIR) cell_set_byte(world, cell, PLANE_VY, VY_LIFTED);
}

void grain_slide(World *world, int y, const Picks *picks) {
    const bool forward = first_side(world, y) > 0;
    for (int i = 0; i < picks->count; i++)
        slide(world, picks->cells[forward ? i : picks->count - 1 - i].x, y);
}
