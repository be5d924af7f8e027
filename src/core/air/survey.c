// Where the air can move in this tick: near where it is stirred, and between the cells that fill
// the world.
#include "core/air/field.h"

#include <string.h>

enum { CROWDED = 12 }; // so many grains or drops close a square

static void list_tile(Air *air, int column, int row, bool wraps) {
    if (wraps) column = (column + air->tile_columns) % air->tile_columns;
    if (column < 0 || column >= air->tile_columns || row < 0 || row >= air->tile_rows) return;
    const int tile = row * air->tile_columns + column;
    if (air->listed[tile]) return;
    air->listed[tile] = 1;
    air->busy[air->busy_count++] = tile;
}

static void list_busy_tiles(Air *air, bool wraps) {
    for (int i = 0; i < air->busy_count; i++) air->listed[air->busy[i]] = 0;
    air->busy_count = 0;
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

// One solid cell closes a square, so the thinnest wall is tight.
static bool square_is_open(const World *world, int x, int y) {
    const int width = min_int(SQUARE, world->width - x),
              height = min_int(SQUARE, world->height - y);
    int loose = 0;
    for (int row = y; row < y + height; row++) {
        const uint8_t *traits = plane_row(world, PLANE_TRAITS, row) + x;
        for (int i = 0; i < width; i++) {
            if (traits[i] >= TRAIT_SOLID) return false;
            loose += traits[i] >= TRAIT_LIQUID;
        }
    }
    return loose * SQUARE * SQUARE < CROWDED * width * height;
}

// The same for four whole squares side by side, at once.
static void survey_four(const World *world, int x, int y, int16_t *open) {
    typedef uint8_t Bytes __attribute__((vector_size(4 * SQUARE)));
    typedef uint32_t Words __attribute__((vector_size(4 * SQUARE)));
    Bytes weight = {0};
    for (int row = y; row < y + SQUARE; row++) {
        Bytes traits;
        memcpy(&traits, plane_row(world, PLANE_TRAITS, row) + x, sizeof traits);
        weight +=
            ((Bytes)(traits >= TRAIT_LIQUID) & 1) + ((Bytes)(traits >= TRAIT_SOLID) & CROWDED);
    }
    Words sums = (Words)weight;
    sums += sums >> 16;
    sums += sums >> 8;
    for (int i = 0; i < 4; i++) open[i] = (sums[i] & 0xff) < CROWDED ? -1 : 0;
}

static void survey_tile(Air *air, const World *world, Rect tile) {
    const int end = tile.x + tile.width;
    for (int row = tile.y; row < tile.y + tile.height; row++) {
        int16_t *open = air->open + air_index(air, 0, row);
        int column = tile.x;
        if ((row + 1) * SQUARE <= world->height)
            for (; column < end && (column + 4) * SQUARE <= world->width; column += 4)
                survey_four(world, column * SQUARE, row * SQUARE, open + column);
        for (; column < end; column++)
            open[column] = square_is_open(world, column * SQUARE, row * SQUARE) ? -1 : 0;
    }
}

// Beyond an open edge lies calm air, and beyond a wrapped one the square `opposite`.
static void set_ring(Air *air, Edges edges, int at, int opposite) {
    for (int q = 0; q < AIR_QUANTITIES; q++)
        air->now[q][at] = (int16_t)(edges == EDGES_WRAP ? air->now[q][opposite] : 0);
    air->open[at] = edges == EDGES_OPEN ? -1 : 0;
    if (edges == EDGES_WRAP) air->open[at] = air->open[opposite];
}

static void survey_edges(Air *air, Edges edges, Rect tile) {
    for (int row = tile.y; row < tile.y + tile.height; row++) {
        const int first = air_index(air, 0, row), last = first + air->columns - 1;
        if (tile.x == 0) set_ring(air, edges, first - 1, last);
        if (tile.x + tile.width == air->columns) set_ring(air, edges, last + 1, first);
    }
    const int16_t open = edges == EDGES_OPEN ? -1 : 0;
    for (int column = tile.x; column < tile.x + tile.width; column++) {
        if (tile.y == 0) air->open[air_index(air, column, -1)] = open;
        if (tile.y + tile.height == air->rows) air->open[air_index(air, column, air->rows)] = open;
    }
}

void air_survey(Air *air, const World *world) {
    list_busy_tiles(air, world->edges == EDGES_WRAP);
    for (int i = 0; i < air->busy_count; i++) survey_tile(air, world, air_tile(air, air->busy[i]));
    for (int i = 0; i < air->busy_count; i++)
        survey_edges(air, world->edges, air_tile(air, air->busy[i]));
}
