#include "room/vast_change.h"

#include <string.h>

enum {
    TILE_CELLS = SNAPSHOT_TILE_WIDTH * SNAPSHOT_TILE_HEIGHT,
    LOOK_PLANES = 2, // an export begins with the kinds and the shades
};

// One tile of each, plane by plane. The loops over a plane run on past the end of a smaller tile's,
// as a fixed length is what the compiler turns into vectors.
typedef struct {
    Rect area;
    int cells;
    uint8_t before[TILE_CELLS * CELL_BYTES], after[TILE_CELLS * CELL_BYTES];
    uint8_t now[TILE_CELLS * CELL_BYTES];
    uint8_t changed[TILE_CELLS]; // not zero where `before` and `after` differ
    uint8_t chosen[TILE_CELLS];  // all ones for each cell that is to go back
} TileReversal;

static void add_differences(uint8_t *restrict differences, const uint8_t *one, const uint8_t *other,
                            int planes, int cells) {
    for (int at = 0; at < planes * cells; at += cells) {
        if (memcmp(one + at, other + at, (size_t)cells) == 0) continue;
        for (int i = 0; i < TILE_CELLS; i++) differences[i] |= one[at + i] ^ other[at + i];
    }
}

static void choose_unmoved(TileReversal *tile) {
    uint8_t moved[TILE_CELLS] = {0};
    memset(tile->changed, 0, sizeof tile->changed);
    add_differences(tile->changed, tile->before, tile->after, CELL_BYTES, tile->cells);
    add_differences(moved, tile->after, tile->now, LOOK_PLANES, tile->cells);
    for (int i = 0; i < TILE_CELLS; i++)
        tile->chosen[i] = ((tile->changed[i] != 0) & (moved[i] == 0)) ? UINT8_MAX : 0;
    memset(tile->chosen + tile->cells, 0, (size_t)(TILE_CELLS - tile->cells));
}

// NULL if memory ran out.
static World *tile_as_before(const TileReversal *tile, const Materials *materials) {
    const Rect area = {0, 0, tile->area.width, tile->area.height};
    World *before = world_new(materials, area.width, area.height, 0);
    if (before) world_import(before, area, tile->before, NULL);
    return before;
}

static void spare_claimed(TileReversal *tile, const World *world, VastReversal reversal) {
    const Rect area = tile->area;
    World *before = NULL;
    for (int y = 0; y < area.height; y++)
        for (int first = 0; first < area.width; first += CHANGE_WIDTH) {
            const StrokeId *run =
                claims_get_run(reversal.claims, (Point){area.x + first, area.y + y});
            for (int x = first; run && x < min_int(first + CHANGE_WIDTH, area.width); x++) {
                const int at = y * area.width + x;
                if (run[x - first] <= reversal.stroke || !tile->changed[at]) continue;
                tile->chosen[at] = 0;
                if (!before && !(before = tile_as_before(tile, world_materials(world)))) continue;
                reversal.note_covered(reversal.context, (Point){area.x + x, area.y + y},
                                      world_get(before, x, y), tile->after[at]);
            }
        }
    world_free(before);
}

static void blend(uint8_t *restrict to, const uint8_t *restrict from,
                  const uint8_t *restrict mask) {
    for (int i = 0; i < TILE_CELLS; i++) to[i] = (from[i] & mask[i]) | (to[i] & ~mask[i]);
}

static int put_back(TileReversal *tile) {
    uint16_t count = 0;
    for (int i = 0; i < TILE_CELLS; i++) count += tile->chosen[i] & 1;
    for (int at = 0; count && at < CELL_BYTES * tile->cells; at += tile->cells)
        if (memcmp(tile->now + at, tile->before + at, (size_t)tile->cells) != 0)
            blend(tile->now + at, tile->before + at, tile->chosen);
    return count;
}

int vast_change_reverse(VastChange *change, World *world, VastReversal reversal) {
    TileReversal tile = {0};
    int changed = 0;
    for (int next = 0; snapshot_next_difference(change->before, change->after, &next, &tile.area,
                                                tile.before, tile.after);) {
        tile.cells = tile.area.width * tile.area.height;
        world_export(world, tile.area, tile.now);
        choose_unmoved(&tile);
        spare_claimed(&tile, world, reversal);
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
