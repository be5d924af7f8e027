// What the reader and the writer of saves agree on.
#pragma once

#include "io/save.h"
#include "io/save/deflate.h"

// The high bit and the line ending show up a transfer that took the file for text.
#define SAVE_MAGIC "\x89scree\r\n"

// The sections that come first, in their order. The core's follow, with tags of its own.
#define TAG_NOTE "NOTE"
#define TAG_MATERIALS "MATS"
#define TAG_NAMES "NAME"
#define TAG_THUMBNAIL "THMB"
#define TAG_TILE "TILE"

enum {
    WORD_SIZE = 4,
    MAGIC_SIZE = sizeof SAVE_MAGIC - 1,
    VERSION_AT = MAGIC_SIZE,
    WIDTH_AT = VERSION_AT + WORD_SIZE,
    HEIGHT_AT = WIDTH_AT + WORD_SIZE,
    HEAD_SIZE = HEIGHT_AT + WORD_SIZE,

    VERSION_1_PLANES = 11,
    TILE_WIDTH = 256,
    TILE_HEIGHT = 32,
    TILE_BYTES = TILE_WIDTH * TILE_HEIGHT * CELL_BYTES,
    THUMBNAIL_SIDE = 256,
};

// How a plane of a tile is stored: most are one byte throughout.
enum { FILL_EVEN, FILL_VARIED };

static inline void word_store(uint8_t *bytes, uint32_t word) {
    for (int i = 0; i < WORD_SIZE; i++) bytes[i] = (uint8_t)(word >> 8 * i);
}

static inline uint32_t word_load(const uint8_t *bytes) {
    uint32_t word = 0;
    for (int i = 0; i < WORD_SIZE; i++) word |= (uint32_t)bytes[i] << 8 * i;
    return word;
}

// Steps through the tiles from the bottom left, a row at a time. Start from (Rect){0}.
static inline bool next_tile(const World *world, Rect *tile) {
    tile->x += tile->width;
    if (tile->x == world_width(world)) *tile = (Rect){.y = tile->y + tile->height};
    tile->width = min_int(world_width(world) - tile->x, TILE_WIDTH);
    tile->height = min_int(world_height(world) - tile->y, TILE_HEIGHT);
    return tile->height > 0;
}

// A thumbnail takes one cell from each square of `step` cells a side.
typedef struct {
    int step, width, height;
} Thumbnail;

static inline Thumbnail thumbnail_of(int width, int height) {
    const int step = (max_int(width, height) + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE;
    return (Thumbnail){step, (width + step - 1) / step, (height + step - 1) / step};
}
