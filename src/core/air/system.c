// The air's state: made when first stirred, pushed from outside, saved and resized.
#include "core/air/air.h"

#include "core/air/field.h"
#include "core/cell.h"
#include "core/system.h"
#include "core/workers.h"

#include <stdlib.h>

static const int16_t limits[AIR_QUANTITIES] = {PRESSURE_MAX, WIND_MAX, WIND_MAX};

static uint8_t *stirred_at(const Air *air, int column, int row) {
    return &air->stirred[row / TILE * air->tile_columns + column / TILE];
}

static void stir(Air *air, int column, int row) {
    uint8_t *stirred = stirred_at(air, column, row);
    if (*stirred) return;
    air->stirred_count++;
    *stirred = 1;
}

static void air_set(Air *air, int column, int row, Quantity q, int value) {
    air->now[q][air_index(air, column, row)] = (int16_t)clamp_int(value, -limits[q], limits[q]);
    stir(air, column, row);
}

typedef struct {
    int x, y, amount;
    uint64_t cells;
} AirPush;

// A square belongs to the strip that it is in. Only waking a tile changes what strips share.
static void push_square(World *world, SharedChange *apply, AirPush push) {
    if (world->air && *stirred_at(world->air, push.x / SQUARE, push.y / SQUARE))
        apply(world, &push);
    else
        CHANGE_SHARED(world, apply, push);
}

static void add_pressure(World *world, const void *argument) {
    const AirPush *push = argument;
    const int column = push->x / SQUARE, row = push->y / SQUARE;
    Air *air = air_of(world);
    if (!air) return;
    const int pressure = air->now[AIR_PRESSURE][air_index(air, column, row)];
    air_set(air, column, row, AIR_PRESSURE, pressure + push->amount);
}

void air_press(World *world, int x, int y, int pressure) {
    if (pressure > 0 && air_fills(world, x, y))
        push_square(world, add_pressure, (AirPush){x, y, pressure, 0});
}

// Takes the cells of one row of a tile.
static void add_lift(World *world, const void *argument) {
    const AirPush *push = argument;
    Air *air = air_of(world);
    if (!air) return;
    const int16_t low = (int16_t)push->cells, high = (int16_t)(push->cells >> 16);
    const AirLanes halves = {low, low, low, low, high, high, high, high};
    const AirBits cells = (AirBits)halves * (AirBits){4096, 256, 16, 1, 4096, 256, 16, 1} >> 12;
    const int at = air_index(air, push->x / SQUARE, push->y / SQUARE);
    const AirLanes lift =
        air_load(air->lift + at) + air_count_bits((AirLanes)cells) * (int16_t)push->amount;
    air_store(air->lifters + at,
              air_load(air->lifters + at) | (AirLanes)(cells << push->y % SQUARE * SQUARE));
    air_store(air->lift + at, lift);
    stir(air, push->x / SQUARE, push->y / SQUARE);
}

void air_lift(World *world, int x, int y, uint64_t cells, int lift) {
    enum { WIDTH = TILE * SQUARE };
    for (; lift && cells; cells >>= WIDTH, x += WIDTH)
        if ((uint32_t)cells) push_square(world, add_lift, (AirPush){x, y, lift, (uint32_t)cells});
}

static bool blows_at(const Air *air, int column, int row, int vx, int vy) {
    return air && air->now[AIR_VX][air_index(air, column, row)] == vx * FINE &&
           air->now[AIR_VY][air_index(air, column, row)] == vy * FINE;
}

static void blow_square(World *world, int x, int y, int vx, int vy) {
    if (!is_inside(world, x, y) || blows_at(world->air, x / SQUARE, y / SQUARE, vx, vy)) return;
    Air *air = air_fills(world, x, y) ? air_of(world) : NULL;
    if (!air) return;
    air_set(air, x / SQUARE, y / SQUARE, AIR_VX, vx * FINE);
    air_set(air, x / SQUARE, y / SQUARE, AIR_VY, vy * FINE);
}

void world_blow(World *world, int x, int y, int radius, int vx, int vy) {
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (dx * dx + dy * dy <= radius * radius)
                blow_square(world, wrap_x(world, x + dx), y + dy, vx, vy);
}

Wind world_wind(const World *world, int x, int y) {
    const Air *air = world->air;
    if (!air || !world_contains(world, x, y)) return (Wind){0};
    const int at = air_index(air, x / SQUARE, y / SQUARE);
    return (Wind){air->now[AIR_PRESSURE][at], (int16_t)(air->now[AIR_VX][at] / FINE),
                  (int16_t)(air->now[AIR_VY][at] / FINE)};
}

static int awake(const World *world) {
    return world->air ? world->air->stirred_count : 0;
}

static void step(World *world) {
    if (!world->air) return;
    world->air->struck = 0;
    if (awake(world)) {
        air_find_openings(world->air, world);
        air_carry(world->air, world);
        air_flow(world->air, world);
    }
    if (world->air->inlets.count) air_follow_ducts(world->air, world);
}

static void release(World *world) {
    air_free(world->air);
    free(world->search);
    world->air = NULL;
    world->search = NULL;
}

static bool square_is_calm(const Air *air, int at) {
    return !(air->now[AIR_PRESSURE][at] | air->now[AIR_VX][at] | air->now[AIR_VY][at]);
}

static void write_tile(const Air *air, Rect tile, Writer *writer) {
    for (int row = tile.y; row < tile.y + tile.height; row++)
        for (int column = tile.x; column < tile.x + tile.width; column++) {
            const int at = air_index(air, column, row);
            if (square_is_calm(air, at)) continue;
            write_number(writer, column + 1);
            write_number(writer, row);
            for (int q = 0; q < AIR_QUANTITIES; q++) write_number(writer, air->now[q][at]);
        }
}

// Each square that is not calm, with its column counted from 1; then 0.
static void write_air(const World *world, Writer *writer) {
    const Air *air = world->air;
    for (int tile = 0; air && tile < air->tile_columns * air->tile_rows; tile++)
        if (air->stirred[tile]) write_tile(air, air_tile(air, tile), writer);
    write_number(writer, 0);
}

static void read_air(World *world, Reader *reader) {
    int column;
    while ((column = (int)read_number(reader, 0, squares_in(world->width)))) {
        const int row = (int)read_number(reader, 0, squares_in(world->height) - 1);
        Air *air = air_of(world);
        if (!air) reader->failed = true;
        for (int q = 0; air && q < AIR_QUANTITIES; q++)
            air_set(air, column - 1, row, q, (int)read_number(reader, -limits[q], limits[q]));
    }
}

static void move_square(World *world, const Air *old, int column, int row, int shift) {
    const int at = air_index(old, column, row), x = column * SQUARE + SQUARE / 2 + shift;
    if (square_is_calm(old, at) || !world_contains(world, x, row * SQUARE)) return;
    Air *air = air_of(world);
    for (int q = 0; air && q < AIR_QUANTITIES; q++)
        air_set(air, x / SQUARE, row, q, old->now[q][at]);
}

static void resized(World *world, int shift) {
    Air *old = world->air;
    world->air = NULL;
    release(world);
    for (int row = 0; old && row < old->rows; row++)
        for (int column = 0; column < old->columns; column++)
            move_square(world, old, column, row, shift);
    air_free(old);
}

const System air_system = {.step = step,
                           .awake = awake,
                           .tag = "WIND",
                           .write = write_air,
                           .read = read_air,
                           .resized = resized,
                           .release = release};
