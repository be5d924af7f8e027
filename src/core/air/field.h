// The state of the air, shared by the files of this folder.
#pragma once

#include "core/world.h"

enum {
    SQUARE = 4, // cells along the side of a square, which has one pressure and one wind
    TILE = 8,   // squares along the side of a tile, which sleeps as one
    FINE = 8,   // steps of the air's speed in one of a cell's
    WIND_MAX = SPEED_MAX * FINE - 1,
    PRESSURE_MAX = 1023,
    DRAUGHT = 14, // the most that fire can make, in a cell's units
    GRIP = 300,   // speed times drag, below which a thing stays where it is
};

// A row of a tile. Sixteen bytes are native on every processor.
typedef int16_t AirLanes __attribute__((vector_size(TILE * sizeof(int16_t))));
typedef uint16_t AirBits __attribute__((vector_size(sizeof(AirLanes))));

static inline AirLanes air_load(const int16_t *from) {
    AirLanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void air_store(int16_t *to, AirLanes lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

static inline AirLanes air_choose(AirLanes mask, AirLanes yes, AirLanes no) {
    return (mask & yes) | (~mask & no);
}

static inline AirLanes air_count_bits(AirLanes lanes) {
    AirBits bits = (AirBits)lanes;
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    return (AirLanes)(((bits + (bits >> 4)) & 0x0f0f) * 0x0101 >> 8);
}

// Bit i is set if lane i of a mask is.
static inline unsigned air_lane_bits(AirLanes mask) {
    mask &= (AirLanes){1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t sum = word_at((const uint8_t *)&mask) | word_at((const uint8_t *)&mask + 8);
    return (unsigned)(sum * 0x0001000100010001U >> 48);
}

// The cells of a square that its air fills, a bit for each, row by row from the bottom left. Where
// a wall divides a square, its air is on the larger side only. So the thinnest wall is tight, and
// yet a narrow duct carries wind.
enum { ROOM_LEFT = 0x1111, ROOM_RIGHT = 0x8888, ROOM_BOTTOM = 0x000f, ROOM_WHOLE = 0xffff };

typedef enum { AIR_PRESSURE, AIR_VX, AIR_VY, AIR_QUANTITIES } Quantity;

// A cell outside every room that the wind blows into: perhaps the mouth of a narrow pipe.
typedef struct {
    Point cell, way;
    int speed;
    uint32_t rank; // the highest has its way first
} AirInlet;

// Each plane has a ring of squares around it that stand for what lies beyond the edges.
typedef struct Air {
    int columns, rows, stride; // in squares
    int16_t *now[AIR_QUANTITIES], *next[AIR_QUANTITIES];
    // These are fresh only in busy tiles.
    int16_t *rooms;
    int16_t *unwalled, *parts; // the cells that are not solid, and the largest part of those
    int16_t *has_light;        // -1 where there is matter that a draught can carry
    int16_t *lifters,
        *lift; // the cells that have asked for an updraught in this tick, and its size

    int tile_columns, tile_rows;
    uint8_t *stirred; // 1 for each tile that may hold something other than zero
    int stirred_count;
    uint8_t *busy; // 1 for each tile that can change in this tick
    LIST(AirInlet) inlets;
    Kind light[MAX_KINDS]; // the grains and liquids that a draught can carry
    int light_count;
    int struck; // cells, by the blasts of this tick
    int16_t *storage;
} Air;

static inline int air_index(const Air *air, int column, int row) {
    return row * air->stride + column;
}

// The squares of a tile that lie inside the world.
static inline Rect air_tile(const Air *air, int tile) {
    const int x = tile % air->tile_columns * TILE, y = tile / air->tile_columns * TILE;
    return (Rect){x, y, min_int(TILE, air->columns - x), min_int(TILE, air->rows - y)};
}

static inline int squares_in(int cells) {
    return div_up(cells, SQUARE);
}

void air_free(Air *air);
// The world's air, made if need be. NULL if memory ran out.
Air *air_of(World *world);

// Is a cell of the world in the room of its square?
bool air_fills(const World *world, int x, int y);

// The steps of a tick, in order.

// Runs a task on each busy tile, strip by strip, so it may change cells just beyond its own.
typedef void TileTask(Air *air, World *world, int tile);
void air_each_tile(Air *air, World *world, TileTask *task);
// Quicker, for a task that changes only its own squares, and reads none that another changes.
void air_each_tile_at_once(Air *air, World *world, TileTask *task);

// Lists the busy tiles, finds the room in each of their squares, and adds the lift.
void air_find_openings(Air *air, World *world);
// Gives the wind's speed to what is light enough, and lists the inlets.
void air_carry(Air *air, World *world);
void air_flow(Air *air, World *world);
// Follows the wind from each inlet, and forgets them.
void air_follow_ducts(Air *air, World *world);
