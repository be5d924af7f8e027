// What lands hard turns some of its fall into sideways speed: liquid splashes, and grains skid.
#include "core/motion/motion.h"

// A stream stops all along its length at once, but should spurt only near the ground.
static bool can_spurt(const World *world, int x, int y) {
    const uint8_t *side = cell_at(world, x, y);
    return cell_is_open(world, side) && !(cell_is_open(world, side - world->row_stride) &&
                                          cell_is_open(world, side - 2 * world->row_stride));
}

static void land(World *world, int x, int y, int speed) {
    uint8_t *cell = cell_at(world, x, y);
    const bool liquid = cell_phase(world, cell) == TRAIT_LIQUID;
    if (!liquid && cell_phase(world, cell - world->row_stride) != TRAIT_POWDER) return;
    const bool left = can_spurt(world, x - 1, y), right = can_spurt(world, x + 1, y);
    if (!left && !right && !cell_is_open(world, cell + world->row_stride)) return;
    const uint32_t chance = world_random(world, x, y, SALT_LANDING);
    const int side = (left == right ? chance >> 31 : right) ? 1 : -1;
    speed >>= max_int(cell_friction(world, cell) - !liquid, 0);
    cell_set_byte(world, cell, PLANE_VX, side * (speed * (int)(4 + (chance & 7)) / 16));
    if (liquid) cell_set_byte(world, cell, PLANE_VY, speed * (int)(chance >> 8 & 7) / 16);
}

void landing_scatter(World *world, int y, const Picks *picks) {
    for (int i = 0; i < picks->count; i++) land(world, picks->cells[i].x, y, picks->cells[i].value);
}

void landing_glance(World *world, int y, const Picks *picks) {
    for (int i = 0; i < picks->count; i++) {
        const int x = picks->cells[i].x;
        const int speed =
            SPEED_UNIT / 4 + (int)(world_random(world, x, y, SALT_LANDING) % SPEED_UNIT);
        cell_set_byte(world, cell_at(world, x, y), PLANE_VX, picks->cells[i].value * speed);
    }
}
