#include "core/air/field.h"

#include "core/strips.h"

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
    int16_t **const planes[] = {&air->rooms,   &air->unwalled, &air->parts,   &air->has_light,
                                &air->lifters, &air->lift,     &air->now[0],  &air->now[1],
                                &air->now[2],  &air->next[0],  &air->next[1], &air->next[2]};
    const size_t count = sizeof planes / sizeof *planes;
    air->storage = calloc(plane * count, sizeof *air->storage);
    air->stirred = calloc(tiles, 1);
    air->busy = calloc(tiles, 1);
    if (!air->storage || !air->stirred || !air->busy) {
        air_free(air);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) *planes[i] = air->storage + plane * i + air->stride + TILE;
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
} TilePass;

static void run_strip(World *world, Strip strip, void *context) {
    const TilePass *pass = context;
    Air *air = pass->air;
    const int from = strip.span.from / (TILE * SQUARE);
    const int to = min_int(strip.span.to / (TILE * SQUARE), air->tile_columns);
    for (int row = 0; row < air->tile_rows; row++) {
        const uint8_t *tiles = air->busy + row * air->tile_columns;
        for (const uint8_t *at = tiles + from; (at = memchr(at, 1, tiles + to - at)); at++)
            pass->task(air, world, (int)(at - air->busy));
    }
}

void air_each_tile(Air *air, World *world, TileTask *task) {
    strips_run(world, run_strip, &(TilePass){air, task});
}

void air_each_tile_at_once(Air *air, World *world, TileTask *task) {
    strips_at_once(world, run_strip, &(TilePass){air, task});
}
