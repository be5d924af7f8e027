// One tick of the air: sound, by Godunov's upwind scheme, and wind that carries itself along.
// Every division rounds toward zero, so a mirrored field gives the mirrored result.
#include "core/air/field.h"
#include "core/kernel/lanes.h"

typedef struct {
    AirLanes pressure, vx, vy;
} AirValues;

static AirLanes within(AirLanes value, int16_t low, int16_t high) {
    const AirLanes zero = {0};
    return air_choose(value < low, zero + low, air_choose(value > high, zero + high, value));
}

// Loses at least one step, so that calm is reached exactly.
static AirLanes faded(AirLanes value, int16_t limit) {
    return within(value - value / 64 + (value > 0) - (value < 0), (int16_t)-limit, limit);
}

static inline AirValues load_all(const Air *air, int at) {
    return (AirValues){air_load(air->now[AIR_PRESSURE] + at), air_load(air->now[AIR_VX] + at),
                       air_load(air->now[AIR_VY] + at)};
}

// Where the rooms of squares meet those of the squares to their right, or above them.
static inline AirLanes doors_right(const Air *air, int at) {
    return (air_load(air->rooms + at) >> (SQUARE - 1) & air_load(air->rooms + at + 1) &
            ROOM_LEFT) != 0;
}

static inline AirLanes doors_up(const Air *air, int at) {
    const AirLanes top = air_load(air->rooms + at) >> SQUARE * (SQUARE - 1);
    return (top & air_load(air->rooms + at + air->stride) & ROOM_BOTTOM) != 0;
}

// With no door, a square sees its own mirror image.
static inline AirValues neighbour(const Air *air, int at, AirLanes open, AirValues mirror) {
    const AirValues there = load_all(air, at);
    return (AirValues){air_choose(open, there.pressure, mirror.pressure),
                       air_choose(open, there.vx, mirror.vx),
                       air_choose(open, there.vy, mirror.vy)};
}

// What the wind brings from upwind along one axis. Past a cell a tick it would be unstable.
static AirLanes brought(AirLanes wind, AirLanes before, AirLanes here, AirLanes after) {
    const AirLanes share = within(wind / 16, -8, 8);
    return air_choose(share > 0, before - here, here - after) * share;
}

static AirValues advance(const Air *air, int at) {
    const AirValues here = load_all(air, at);
    const AirLanes p = here.pressure, vx = here.vx, vy = here.vy;
    const AirValues sideways = {p, -vx, vy}, upright = {p, vx, -vy};
    const int below = at - air->stride;
    const AirValues left = neighbour(air, at - 1, doors_right(air, at - 1), sideways);
    const AirValues right = neighbour(air, at + 1, doors_right(air, at), sideways);
    const AirValues down = neighbour(air, below, doors_up(air, below), upright);
    const AirValues up = neighbour(air, at + air->stride, doors_up(air, at), upright);

    const AirLanes inflow = left.vx - right.vx + down.vy - up.vy + left.pressure + right.pressure +
                            down.pressure + up.pressure - 4 * p;
    const AirLanes push_x = left.pressure - right.pressure + left.vx + right.vx - 2 * vx;
    const AirLanes push_y = down.pressure - up.pressure + down.vy + up.vy - 2 * vy;
    const AirLanes drift_x = brought(vx, left.vx, vx, right.vx) + brought(vy, down.vx, vx, up.vx);
    const AirLanes drift_y = brought(vx, left.vy, vy, right.vy) + brought(vy, down.vy, vy, up.vy);
    return (AirValues){faded(p + inflow * 3 / 16, PRESSURE_MAX),
                       faded(vx + push_x * 3 / 16 + drift_x / 32, WIND_MAX),
                       faded(vy + push_y * 3 / 16 + drift_y / 32, WIND_MAX)};
}

void IN_KERNEL(advance_air)(Air *air, World *world, int number) {
    (void)world;
    const Rect tile = air_tile(air, number);
    const AirLanes inside = (AirLanes){0, 1, 2, 3, 4, 5, 6, 7} < (int16_t)tile.width;
    AirLanes any = {0};
    for (int row = tile.y; row < tile.y + tile.height; row++) {
        const int at = air_index(air, tile.x, row);
        const AirLanes open = (air_load(air->rooms + at) != 0) & inside;
        const AirValues next = advance(air, at);
        air_store(air->next[AIR_PRESSURE] + at, next.pressure & open);
        air_store(air->next[AIR_VX] + at, next.vx & open);
        air_store(air->next[AIR_VY] + at, next.vy & open);
        any |= (next.pressure | next.vx | next.vy) & open;
    }
    int bits = 0;
    for (int i = 0; i < TILE; i++) bits |= any[i];
    air->stirred[number] = bits != 0;
}
