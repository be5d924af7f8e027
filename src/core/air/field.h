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
};

// The cells of a square that its air fills, a bit for each, row by row from the bottom left. Where
// a wall divides a square, its air is on the larger side only. So the thinnest wall is tight, and
// yet a narrow duct carries wind.
enum { ROOM_LEFT = 0x1111, ROOM_RIGHT = 0x8888, ROOM_BOTTOM = 0x000f, ROOM_WHOLE = 0xffff };

typedef enum { AIR_PRESSURE, AIR_VX, AIR_VY, AIR_QUANTITIES } Quantity;

// A cell outside every room that the wind blows into: perhaps the mouth of a narrow pipe.
typedef struct {
    Point cell, way;
    int speed;
} AirInlet;

// Each plane has a ring of squares around it that stand for what lies beyond the edges.
typedef struct Air {
    int columns, rows, stride; // in squares
    int16_t *now[AIR_QUANTITIES], *next[AIR_QUANTITIES];
    int16_t *rooms; // fresh only in busy tiles

    int tile_columns, tile_rows;
    uint8_t *stirred; // 1 for each tile that may hold something other than zero
    int stirred_count;
    uint8_t *listed; // 1 for each tile in `busy`
    int *busy;       // the tiles that can change in this tick
    int busy_count;
    LIST(AirInlet) inlets;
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

// Is a cell of the world in the room of its square?
bool air_fills(const World *world, int x, int y);

// The steps of a tick, in order.

// Lists the busy tiles, and finds the room in each of their squares.
void air_find_openings(Air *air, const World *world);
// Gives the wind's speed to what is light enough, and lists the inlets.
void air_carry(Air *air, World *world);
void air_flow(Air *air);
