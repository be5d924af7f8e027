// Where the air can move in this tick: near where it is stirred, and between the cells that fill
// the world.
#include "core/air/field.h"

#include <string.h>

enum { CRAMPED = 4 }; // with no more cells of gas than this, a square has no room

static void list_tile(Air *air, int column, int row, bool wraps) {
    if (wraps) column = (column + air->tile_columns) % air->tile_columns;
    if (column < 0 || column >= air->tile_columns || row < 0 || row >= air->tile_rows) return;
    air->busy[row * air->tile_columns + column] = 1;
}

static void list_busy_tiles(Air *air, bool wraps) {
    memset(air->busy, 0, (size_t)air->tile_columns * air->tile_rows);
    const uint8_t *end = air->stirred + air->tile_columns * air->tile_rows;
    for (const uint8_t *at = air->stirred; (at = memchr(at, 1, (size_t)(end - at))); at++) {
        const int tile = (int)(at - air->stirred);
        const int column = tile % air->tile_columns, row = tile / air->tile_columns;
        list_tile(air, column, row, wraps);
        list_tile(air, column - 1, row, wraps);
        list_tile(air, column + 1, row, wraps);
        list_tile(air, column, row - 1, wraps);
        list_tile(air, column, row + 1, wraps);
    }
}

static unsigned grown(unsigned cells) {
    return cells | (cells & ~ROOM_RIGHT) << 1 | (cells & ~ROOM_LEFT) >> 1 | cells << SQUARE |
           cells >> SQUARE;
}

// The largest of the parts into which solids divide a square. Neither of two equals, or a side
// would be favoured. Loose matter has no say, or the air could change sides and so cross a wall.
static unsigned largest_part(unsigned unwalled) {
    if (unwalled == ROOM_WHOLE) return unwalled;
    unsigned largest = 0;
    for (int most = 0; unwalled;) {
        unsigned part = 0;
        for (unsigned next = unwalled & -unwalled; next != part; next = grown(part) & unwalled)
            part = next;
        if (part == unwalled && !most) return part;
        const int size = count_bits(part);
        if (size >= most) largest = size > most ? part : 0;
        most = max_int(most, size);
        unwalled &= ~part;
    }
    return largest;
}

static inline unsigned room_of(unsigned unwalled, unsigned gas) {
    if (gas == 0 || gas == ROOM_WHOLE) return gas;
    if (count_bits(gas) <= CRAMPED) return 0;
    const unsigned room = largest_part(unwalled);
    return count_bits(room & gas) > CRAMPED ? room : 0;
}

typedef uint8_t SquareCells __attribute__((vector_size(4 * SQUARE)));
typedef uint32_t SquareRows __attribute__((vector_size(4 * SQUARE)));

// A bit for each of the four bytes of a word that is all ones.
static SquareRows row_bits(SquareRows cells) {
    cells &= 0x08040201;
    cells |= cells >> 16;
    return (cells | cells >> 8) & ROOM_BOTTOM;
}

// Up to four squares side by side. The world's last column and row stand for what is beyond them.
static inline void find_rooms(const World *world, int x, int y, int count, int16_t *rooms) {
    SquareRows unwalled = {0}, gas = {0};
    const int inside = world->width - x;
    for (int row = 0; row < SQUARE; row++) {
        const uint8_t *cells = plane_row(world, PLANE_TRAITS, min_int(y + row, world->height - 1));
        SquareCells traits;
        memcpy(&traits, cells + x, sizeof traits);
        for (int i = inside; i < count * SQUARE; i++) traits[i] = traits[inside - 1];
        unwalled |= row_bits((SquareRows)(traits < TRAIT_SOLID)) << SQUARE * row;
        gas |= row_bits((SquareRows)(traits < TRAIT_LIQUID)) << SQUARE * row;
    }
    for (int i = 0; i < count; i++) rooms[i] = (int16_t)room_of(unwalled[i], gas[i]);
}

bool air_fills(const World *world, int x, int y) {
    const int left = x - x % SQUARE, bottom = y - y % SQUARE;
    int16_t room;
    if (left + SQUARE <= world->width && bottom + SQUARE <= world->height) {
        // A row of the square in each lane.
        SquareRows rows;
        for (int row = 0; row < SQUARE; row++)
            rows[row] = (uint32_t)word_at(plane_row(world, PLANE_TRAITS, bottom + row) + left);
        const SquareRows both = row_bits((SquareRows)((SquareCells)rows < TRAIT_SOLID)) |
                                row_bits((SquareRows)((SquareCells)rows < TRAIT_LIQUID)) << 16;
        const uint32_t bits = both[0] | both[1] << 4 | both[2] << 8 | both[3] << 12;
        room = (int16_t)room_of(bits & ROOM_WHOLE, bits >> 16);
    } else {
        find_rooms(world, left, bottom, 1, &room);
    }
    return room >> (y % SQUARE * SQUARE + x % SQUARE) & 1;
}

static void find_tile_rooms(Air *air, World *world, int number) {
    const Rect tile = air_tile(air, number);
    const int end = tile.x + tile.width;
    for (int row = tile.y; row < tile.y + tile.height; row++)
        for (int column = tile.x; column < end; column += 4)
            find_rooms(world, column * SQUARE, row * SQUARE, min_int(4, end - column),
                       air->rooms + air_index(air, column, row));
}

// Beyond an open edge lies calm air, and beyond a wrapped one the square `opposite`.
static void set_ring(Air *air, Edges edges, int at, int opposite) {
    for (int q = 0; q < AIR_QUANTITIES; q++)
        air->now[q][at] = (int16_t)(edges == EDGES_WRAP ? air->now[q][opposite] : 0);
    air->rooms[at] = edges == EDGES_OPEN ? -1 : 0;
    if (edges == EDGES_WRAP) air->rooms[at] = air->rooms[opposite];
}

static void set_edge_rooms(Air *air, World *world, int number) {
    const Rect tile = air_tile(air, number);
    const Edges edges = world->edges;
    for (int row = tile.y; row < tile.y + tile.height; row++) {
        const int first = air_index(air, 0, row), last = first + air->columns - 1;
        if (tile.x == 0) set_ring(air, edges, first - 1, last);
        if (tile.x + tile.width == air->columns) set_ring(air, edges, last + 1, first);
    }
    const int16_t open = edges == EDGES_OPEN ? -1 : 0;
    for (int column = tile.x; column < tile.x + tile.width; column++) {
        if (tile.y == 0) air->rooms[air_index(air, column, -1)] = open;
        if (tile.y + tile.height == air->rows) air->rooms[air_index(air, column, air->rows)] = open;
    }
}

void air_find_openings(Air *air, World *world) {
    list_busy_tiles(air, world->edges == EDGES_WRAP);
    air_each_tile_at_once(air, world, find_tile_rooms);
    air_each_tile_at_once(air, world, set_edge_rooms);
}
