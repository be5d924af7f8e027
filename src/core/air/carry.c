// The wind gives speed to gases, grains and drops, each by its drag. Motion then moves them.
#include "core/air/air.h"
#include "core/air/field.h"

#include <stdlib.h>
#include <string.h>

enum {
    BREEZE = 3,         // in a cell's units: a slower wind carries nothing
    GRIP = 100 * BREEZE // speed times drag, below which a thing stays where it is
};

typedef struct {
    int vx, vy, speed;
} Gust;

static Gust gust_of(int vx, int vy) {
    return (Gust){vx, vy, max_int(abs(vx), abs(vy))};
}

static void draw_toward(uint8_t *speed, int wind, int drag) {
    *speed = (uint8_t)((int8_t)*speed + (wind - (int8_t)*speed) * drag / 100);
}

static void carry_cell(World *world, int x, int y, Gust gust) {
    const Material *material = material_at(world, x, y);
    if (material->phase == PHASE_SOLID || gust.speed * material->drag < GRIP) return;
    // Eddies too small for the grid lift grains off the ground.
    int lift = 0;
    if (material->phase != PHASE_GAS)
        lift = (int)(world_random(world, x, y, 0xa17) % (uint32_t)(abs(gust.vx) / 2 + 1));
    draw_toward(plane_row(world, PLANE_VX, y) + x, gust.vx, material->drag);
    draw_toward(plane_row(world, PLANE_VY, y) + x, min_int(gust.vy + lift, SPEED_MAX),
                material->drag);
    marks_add(&world->marks, x, y, MARK_CHANGED);
}

void air_drag(World *world, int x, int y, int vx, int vy) {
    carry_cell(world, x, y, gust_of(vx, vy));
}

static void carry_square(World *world, int left, int bottom, Gust gust) {
    const int right = min_int(left + SQUARE, world->width),
              top = min_int(bottom + SQUARE, world->height);
    for (int y = bottom; y < top; y++) {
        const uint8_t *kinds = plane_row(world, PLANE_KIND, y);
        if (!memcmp(kinds + left, (uint8_t[SQUARE]){KIND_AIR}, SQUARE)) continue;
        for (int x = left; x < right; x++)
            if (kinds[x] != KIND_AIR) carry_cell(world, x, y, gust);
    }
}

// Follows a straight line into a closed square, as far as the first thing that is not a gas.
static void reach_along(World *world, int x, int y, int dx, int dy, Gust gust) {
    for (int i = 0; i < SQUARE && world_contains(world, x, y); i++, x += dx, y += dy) {
        if (kind_at(world, x, y) == KIND_AIR) continue;
        carry_cell(world, x, y, gust);
        if (material_at(world, x, y)->phase != PHASE_GAS) return;
    }
}

// A closed square has no wind of its own, so what lies bare in it feels its neighbours'.
static void carry_around(const Air *air, World *world, int column, int row, Gust gust) {
    const int16_t *open = air->open + air_index(air, column, row);
    const int x = column * SQUARE, y = row * SQUARE;
    if (open[-1] && open[1] && open[-air->stride] && open[air->stride]) return;
    for (int i = 0; i < SQUARE; i++) {
        if (!open[-1]) reach_along(world, x - 1, y + i, -1, 0, gust);
        if (!open[1]) reach_along(world, x + SQUARE, y + i, 1, 0, gust);
        if (!open[-air->stride]) reach_along(world, x + i, y - 1, 0, -1, gust);
        if (!open[air->stride]) reach_along(world, x + i, y + SQUARE, 0, 1, gust);
    }
}

static void carry_tile(const Air *air, World *world, Rect tile) {
    for (int row = tile.y; row < tile.y + tile.height; row++)
        for (int column = tile.x; column < tile.x + tile.width; column++) {
            const int at = air_index(air, column, row);
            const Gust gust = gust_of(air->now[AIR_VX][at] / FINE, air->now[AIR_VY][at] / FINE);
            if (gust.speed < BREEZE || !air->open[at]) continue;
            carry_square(world, column * SQUARE, row * SQUARE, gust);
            carry_around(air, world, column, row, gust);
        }
}

void air_carry(const Air *air, World *world) {
    for (int i = 0; i < air->busy_count; i++)
        if (air->stirred[air->busy[i]]) carry_tile(air, world, air_tile(air, air->busy[i]));
}
