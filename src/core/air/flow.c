// One tick of the air. kernel/wind.c finds each tile's next values.
#include "core/air/field.h"
#include "core/kernel.h"

static void commit_tile(Air *air, World *world, int number) {
    (void)world;
    const Rect tile = air_tile(air, number);
    for (int q = 0; q < AIR_QUANTITIES; q++)
        for (int row = tile.y; row < tile.y + tile.height; row++) {
            const int at = air_index(air, tile.x, row);
            air_store(air->now[q] + at, air_load(air->next[q] + at));
        }
}

void air_flow(Air *air, World *world) {
    air_each_tile_at_once(air, world, world->kernel->advance_air);
    air_each_tile_at_once(air, world, commit_tile);
    air->stirred_count = 0;
    for (int tile = 0; tile < air->tile_columns * air->tile_rows; tile++)
        air->stirred_count += air->stirred[tile];
}
