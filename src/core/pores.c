#include "core/pores.h"

#include "core/system.h"

#include <string.h>

enum {
    POROUS_LEDGES = 3 * PORE_TILE_WIDTH / 2, // in a tile; any one floor has fewer
    MOST_FLOWING = 4096,                     // in all porous tiles, for liquid to flow among them
};

static int count_tiles(const World *world) {
    return div_up(world->width, PORE_TILE_WIDTH) * div_up(world->height, PORE_TILE_ROWS);
}

static Rect tile_area(const World *world, int tile) {
    const int x = tile % world->pores->across * PORE_TILE_WIDTH;
    const int y = tile / world->pores->across * PORE_TILE_ROWS;
    return (Rect){x, y, min_int(world->width - x, PORE_TILE_WIDTH),
                  min_int(world->height - y, PORE_TILE_ROWS)};
}

// Whole rows are counted, so that the loop becomes vector code.
static int count_ledges(const World *world, Rect area) {
    uint8_t counts[PORE_TILE_WIDTH] = {0};
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = plane_row(world, PLANE_TRAITS, y) + area.x;
        const uint8_t *under = row - world->row_stride;
        for (int x = 0; x < PORE_TILE_WIDTH; x++)
            counts[x] += (under[x] >= TRAIT_SOLID) & (row[x] < TRAIT_SOLID);
    }
    memset(counts + area.width, 0, (size_t)(PORE_TILE_WIDTH - area.width));
    int ledges = 0;
    for (int x = 0; x < PORE_TILE_WIDTH; x++) ledges += counts[x];
    return ledges;
}

static void count_tile(World *world, int index) {
    Pores *pores = world->pores;
    PoreTile *tile = &pores->tiles[index];
    const int ledges = count_ledges(world, tile_area(world, index));
    pores->ledges -= tile->ledges;
    tile->ledges = (uint16_t)(ledges >= POROUS_LEDGES ? ledges : 0);
    pores->ledges += tile->ledges;
}

// The row under a band counts too, as its solids make ledges.
static void count_marked(World *world, int band, uint8_t wanted) {
    const Marks *marks = &world->marks;
    const int across = world->pores->across, bottom = band * PORE_TILE_ROWS;
    const int runs_per_tile = PORE_TILE_WIDTH / RUN;
    uint64_t marked = 0;
    for (int y = bottom - 1; y < min_int(bottom + PORE_TILE_ROWS, world->height); y++)
        for (int i = 0; marks->rows[y] & wanted && i < across; i++) {
            const uint8_t *runs = marks->runs + y * marks->stride + i * runs_per_tile;
            marked |= (uint64_t)(((runs[0] | runs[1]) & wanted) != 0) << i;
        }
    for (; marked; marked &= marked - 1) count_tile(world, band * across + __builtin_ctzll(marked));
}

static bool create(World *world) {
    const int count = count_tiles(world);
    world->pores = calloc(1, sizeof(Pores) + (size_t)count * sizeof(PoreTile));
    world->out_of_memory |= !world->pores;
    if (!world->pores) return false;
    world->pores->across = div_up(world->width, PORE_TILE_WIDTH);
    for (int i = 0; i < count; i++) count_tile(world, i);
    return true;
}

// Only liquid seeps, and a small world cannot have ledges enough.
static bool may_seep(const World *world) {
    const int needed = phase_bit(TRAIT_SOLID) | phase_bit(TRAIT_LIQUID);
    return (world->phases & needed) == needed &&
           world->width * div_up(world->height, 2) > MOST_FLOWING;
}

void pores_update(World *world, bool aged) {
    if (!world->pores && !(may_seep(world) && create(world))) return;
    Pores *pores = world->pores;
    for (int band = 0; band * PORE_TILE_ROWS < world->height; band++)
        count_marked(world, band, WAKE_MOTION | (aged ? WAKE_MOTION << MARK_AGED : 0));
    if (!pores->seeping && pores->ledges <= MOST_FLOWING) return;
    pores->seeping = pores->ledges > MOST_FLOWING;
    for (int i = 0; i < count_tiles(world); i++) {
        PoreTile *tile = &pores->tiles[i];
        if (tile->seeps == (pores->seeping && tile->ledges)) continue;
        tile->seeps = !tile->seeps;
        marks_add_area(&world->marks, tile_area(world, i), WAKE_MOTION);
    }
}

static void release(World *world) {
    free(world->pores);
    world->pores = NULL;
}

static void resized(World *world, int shift) {
    (void)shift;
    release(world);
}

const System pore_system = {.resized = resized, .release = release};
