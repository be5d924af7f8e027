#include "room/vast_change.h"

#include <string.h>

enum {
    TILE_CELLS = SNAPSHOT_TILE_WIDTH * SNAPSHOT_TILE_HEIGHT,
    WORD = sizeof(uint64_t),
    TILE_BYTES = TILE_CELLS * CELL_BYTES + WORD,
    LOOK_PLANES = 2, // an export begins with the kinds and the shades
};

// One tile of each, plane by plane, and all ones for each cell that is to go back.
typedef struct {
    Rect area;
    int cells;
    uint8_t before[TILE_BYTES], after[TILE_BYTES], now[TILE_BYTES];
    uint8_t chosen[TILE_CELLS + WORD];
} TileReversal;

// All ones in each byte that is not zero.
static uint64_t mask_of(uint64_t bytes) {
    const uint64_t low = 0x7f7f7f7f7f7f7f7fU;
    return (((((bytes & low) + low) | bytes) & ~low) >> 7) * UINT8_MAX;
}

static uint64_t differences(const uint8_t *one, const uint8_t *other, int planes, int cells) {
    uint64_t bits = 0;
    for (int at = 0; at < planes * cells; at += cells)
        bits |= word_at(one + at) ^ word_at(other + at);
    return mask_of(bits);
}

static void choose_unmoved(TileReversal *tile) {
    for (int i = 0; i < tile->cells; i += WORD) {
        const uint64_t chosen =
            differences(tile->before + i, tile->after + i, CELL_BYTES, tile->cells) &
            ~differences(tile->now + i, tile->after + i, LOOK_PLANES, tile->cells);
        memcpy(tile->chosen + i, &chosen, WORD);
    }
    memset(tile->chosen + tile->cells, 0, WORD);
}

static void spare_claimed(TileReversal *tile, const Claims *claims, StrokeId stroke) {
    const Rect area = tile->area;
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x += CHANGE_WIDTH) {
            const StrokeId *run = claims_get_run(claims, (Point){area.x + x, area.y + y});
            for (int i = 0; run && i < min_int(CHANGE_WIDTH, area.width - x); i++)
                if (run[i] > stroke) tile->chosen[y * area.width + x + i] = 0;
        }
}

static int put_back(TileReversal *tile) {
    int count = 0;
    for (int i = 0; i < tile->cells; i += WORD) {
        const uint64_t mask = word_at(tile->chosen + i), ones = 0x0101010101010101U;
        count += (int)((mask & ones) * ones >> 56); // the product sums the bytes
        for (int at = i; mask && at < CELL_BYTES * tile->cells; at += tile->cells) {
            const uint64_t word =
                (word_at(tile->before + at) & mask) | (word_at(tile->now + at) & ~mask);
            memcpy(tile->now + at, &word, WORD);
        }
    }
    return count;
}

int vast_change_reverse(VastChange *change, World *world, const Claims *claims, StrokeId stroke) {
    TileReversal tile = {0};
    int changed = 0;
    for (int next = 0; snapshot_next_difference(change->before, change->after, &next, &tile.area,
                                                tile.before, tile.after);) {
        tile.cells = tile.area.width * tile.area.height;
        world_export(world, tile.area, tile.now);
        choose_unmoved(&tile);
        spare_claimed(&tile, claims, stroke);
        const int count = put_back(&tile);
        if (count) world_import(world, tile.area, tile.now, NULL);
        changed += count;
    }
    *change = (VastChange){change->store, change->after, change->before};
    return changed;
}

void vast_change_free(VastChange *change) {
    snapshot_release(change->store, change->before);
    snapshot_release(change->store, change->after);
    *change = (VastChange){0};
}
