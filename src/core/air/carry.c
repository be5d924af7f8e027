// The wind gives speed to gases, grains and drops, each by its drag. Motion then moves them.
#include "core/air/air.h"
#include "core/air/field.h"
#include "core/cell.h"

#include <stdlib.h>

enum { SALT_EDDY = 0xa17 };

typedef struct {
    int vx, vy, speed;
    bool moves_gas;
} Gust;

// Gas drifts by itself, and far more cheaply than it flies, so it ignores what fire alone can blow.
static Gust gust_of(int vx, int vy) {
    return (Gust){vx, vy, max_int(abs(vx), abs(vy)),
                  max_int(abs(vx), -vy) >= BREEZE || vy > DRAUGHT};
}

// It moves nothing with lower traits than these.
static int least_moved(Gust gust) {
    return gust.moves_gas ? TRAIT_LIGHT_GAS : TRAIT_LIQUID;
}

static void draw_toward(uint8_t *speed, int wind, int drag) {
    *speed = (uint8_t)((int8_t)*speed + (wind - (int8_t)*speed) * drag / 100);
}

static void carry_cell(World *world, int x, int y, Gust gust) {
    const Material *material = material_at(world, x, y);
    if (material->phase == PHASE_SOLID || gust.speed * material->drag < GRIP) return;
    if (material->phase == PHASE_GAS && !gust.moves_gas) return;
    // Eddies too small for the grid lift grains off the ground.
    int lift = 0;
    if (material->phase != PHASE_GAS)
        lift = (int)(world_random(world, x, y, SALT_EDDY) % (uint32_t)(abs(gust.vx) / 2 + 1));
    draw_toward(plane_row(world, PLANE_VX, y) + x, gust.vx, material->drag);
    draw_toward(plane_row(world, PLANE_VY, y) + x, min_int(gust.vy + lift, SPEED_MAX),
                material->drag);
    marks_add(&world->marks, x, y, MARK_CHANGED);
}

void air_drag(World *world, int x, int y, int vx, int vy) {
    carry_cell(world, x, y, gust_of(vx, vy));
}

static void carry_room(World *world, int x, int y, unsigned room, Gust gust) {
    const int least = least_moved(gust);
    const int columns = min_int(SQUARE, world->width - x);
    for (int top = min_int(y + SQUARE, world->height); y < top; y++, room >>= SQUARE) {
        const uint8_t *traits = plane_row(world, PLANE_TRAITS, y) + x;
        if ((traits[0] | traits[1] | traits[2] | traits[3]) < least) continue;
        for (int i = 0; i < columns; i++)
            if (room >> i & 1 && traits[i] >= least) carry_cell(world, x + i, y, gust);
    }
}

// Follows a straight line out of a room, as far as the first thing that is not a gas.
static void reach_along(World *world, int x, int y, int dx, int dy, Gust gust) {
    for (int i = 0; i < SQUARE && world_contains(world, x, y); i++, x += dx, y += dy) {
        if (cell_byte(world, cell_at(world, x, y), PLANE_TRAITS) < least_moved(gust)) continue;
        carry_cell(world, x, y, gust);
        if (material_at(world, x, y)->phase != PHASE_GAS) return;
    }
}

// What lies bare just outside every room has no wind of its own, so it feels this one.
static void carry_around(Air *air, World *world, int column, int row, Gust gust) {
    enum { LAST = SQUARE - 1, TOP = SQUARE * LAST };
    const uint16_t *room = (const uint16_t *)air->rooms + air_index(air, column, row);
    const struct {
        unsigned edge;
        int dx, dy;
    } sides[] = {
        {ROOM_LEFT & ~(room[-1] >> LAST), -1, 0},
        {ROOM_RIGHT & ~(room[1] << LAST), 1, 0},
        {ROOM_BOTTOM & ~(room[-air->stride] >> TOP), 0, -1},
        {(ROOM_BOTTOM & ~room[air->stride]) << TOP, 0, 1},
    };
    for (int side = 0; side < 4; side++)
        for (unsigned cells = *room & sides[side].edge; cells; cells &= cells - 1) {
            const int cell = __builtin_ctz(cells), dx = sides[side].dx, dy = sides[side].dy;
            const Point at = {column * SQUARE + cell % SQUARE + dx,
                              row * SQUARE + cell / SQUARE + dy};
            reach_along(world, at.x, at.y, dx, dy, gust);
            const int speed = gust.vx * dx + gust.vy * dy;
            if (speed > (dy > 0 ? DRAUGHT : BREEZE) &&
                material_at(world, at.x, at.y)->phase == PHASE_GAS)
                air_blow_duct(world, at.x, at.y, (Point){dx, dy}, speed);
        }
}

static AirLanes reaches(AirLanes wind, int speed) {
    return wind >= (int16_t)(speed * FINE);
}

// The squares of a row of a tile whose wind may carry something.
static unsigned windy_squares(const Air *air, int at) {
    const AirLanes vx = air_load(air->now[AIR_VX] + at), vy = air_load(air->now[AIR_VY] + at);
    const int16_t *light = air->has_light + at;
    const AirLanes near_light = air_load(light) | air_load(light - 1) | air_load(light + 1) |
                                air_load(light - air->stride) | air_load(light + air->stride);
    const AirLanes windy = reaches(vx, BREEZE) | reaches(-vx, BREEZE) | reaches(-vy, BREEZE) |
                           reaches(vy, DRAUGHT + 1) | (reaches(vy, BREEZE) & near_light);
    return air_lane_bits(windy & (air_load(air->rooms + at) != 0));
}

static void carry_tile(Air *air, World *world, int number) {
    if (!air->stirred[number]) return;
    const Rect tile = air_tile(air, number);
    uint64_t squares = 0;
    for (int row = 0; row < tile.height; row++) {
        const unsigned windy = windy_squares(air, air_index(air, tile.x, tile.y + row));
        squares |= (uint64_t)(windy & ((1U << tile.width) - 1)) << row * TILE;
    }
    for (; squares; squares &= squares - 1) {
        const int square = __builtin_ctzll(squares);
        const int column = tile.x + square % TILE, row = tile.y + square / TILE;
        const int at = air_index(air, column, row);
        Gust gust = gust_of(air->now[AIR_VX][at] / FINE, air->now[AIR_VY][at] / FINE);
        // Gas takes the wind's speed at once and keeps it, so every other tick is often enough.
        gust.moves_gas &= world->tick % 2 == 0;
        carry_room(world, column * SQUARE, row * SQUARE, (uint16_t)air->rooms[at], gust);
        carry_around(air, world, column, row, gust);
    }
}

void air_carry(Air *air, World *world) {
    air_each_tile(air, world, carry_tile);
}
