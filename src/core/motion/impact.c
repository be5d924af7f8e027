// Falls that are turned aside: liquid splashes, and grains glance off the face of a pile.
#include "core/motion/motion.h"

// A stream stops all along its length at once, but should spurt only near the ground.
static inline bool can_splash_toward(const World *world, int x, int y) {
    const uint8_t *side = cell_at(world, x, y);
    const bool open = cell_is_open(world, side),
               under = cell_is_open(world, side - world->row_stride);
    const bool deep = cell_is_open(world, side - 2 * world->row_stride);
    return open & !(under & deep);
}

static void splash(World *world, int x, int y, int speed) {
    uint8_t *cell = cell_at(world, x, y);
    const bool left = can_splash_toward(world, x - 1, y),
               right = can_splash_toward(world, x + 1, y);
    const bool above = cell_is_open(world, cell + world->row_stride);
    if (!(left | right | above)) return;
    const uint32_t chance = world_random(world, x, y, SALT_IMPACT);
    const int side = pick_side(world, x, y, left, right);
    speed >>= cell_friction(world, cell);
    cell_set_byte(world, cell, PLANE_VX, side * (speed * (int)(4 + (chance & 7)) / 16));
    cell_set_byte(world, cell, PLANE_VY, speed * (int)(chance >> 8 & 7) / 16);
    if (!cell_friction(world, cell)) cell_set_foam(world, cell);
}

void impact_splash(World *world, int y, const CellList *list) {
    for (int i = 0; i < list->count; i++) splash(world, list->cells[i].x, y, list->cells[i].value);
}

void impact_deflect(World *world, Strip strip, int y, const CellList *list) {
    const int speed = SPEED_UNIT / 4 + (int)(row_random(world, y, SALT_IMPACT) % SPEED_UNIT);
    for (int i = 0; i < list->count; i++) {
        const int x = list->cells[i].x, away = list->cells[i].value;
        // What has not yet been swept may be no pile, but more of the same block.
        if (strip.leads && !strip_holds(strip, x - away)) continue;
        cell_set_byte(world, cell_at(world, x, y), PLANE_VX, away * speed);
    }
}
