#include "core/air/field.h"

#include "core/workers.h"

static Air *air_new(int width, int height) {
    Air *air = calloc(1, sizeof *air);
    if (!air) return NULL;
    air->columns = squares_in(width);
    air->rows = squares_in(height);
    air->tile_columns = round_up(air->columns, TILE) / TILE;
    air->tile_rows = round_up(air->rows, TILE) / TILE;
    air->stride = (air->tile_columns + 2) * TILE;
    const size_t tiles = (size_t)air->tile_columns * air->tile_rows;
    const size_t plane = (size_t)air->stride * (air->rows + 2);
    air->storage = calloc(plane * (2 * AIR_QUANTITIES + 1), sizeof *air->storage);
    air->stirred = calloc(tiles, 1);
    air->busy = calloc(tiles, 1);
    if (!air->storage || !air->stirred || !air->busy) {
        air_free(air);
        return NULL;
    }
    air->rooms = air->storage + air->stride + TILE;
    for (int q = 0; q < AIR_QUANTITIES; q++) {
        air->now[q] = air->rooms + plane * (1 + q);
        air->next[q] = air->now[q] + plane * AIR_QUANTITIES;
    }
    return air;
}

void air_free(Air *air) {
    if (!air) return;
    free(air->storage);
    free(air->stirred);
    free(air->busy);
    free(air->inlets.items);
    free(air);
}

Air *air_of(World *world) {
    if (!world->air) world->air = air_new(world->width, world->height);
    if (!world->air) world->out_of_memory = true;
    return world->air;
}

typedef struct {
    Air *air;
    TileTask *task;
    int parity;
} TilePass;

static void run_row(World *world, int index, void *context) {
    const TilePass *pass = context;
    Air *air = pass->air;
    const uint8_t *at = air->busy + (2 * index + pass->parity) * air->tile_columns;
    for (const uint8_t *end = at + air->tile_columns; (at = memchr(at, 1, end - at)); at++)
        pass->task(air, world, (int)(at - air->busy));
}

void air_each_tile(Air *air, World *world, TileTask *task) {
    for (TilePass pass = {air, task, 0}; pass.parity < 2; pass.parity++)
        workers_run(world, (air->tile_rows + 1 - pass.parity) / 2, run_row, &pass);
}
