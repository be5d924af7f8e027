#include "core/system.h"
#include "core/kernel.h"
#include "core/level/level.h"

static void release(World *world) {
    Levelling *levelling = world->levelling;
    if (!levelling) return;
    void *const blocks[] = {
        levelling->bits,
        levelling->tiles,
        levelling->waking.items,
        levelling->body.items,
        levelling->ports.items,
        levelling->givers.items,
        levelling->takers.items,
        levelling->sources.items,
        levelling->sinks.items,
        levelling->exchanges.items,
        levelling,
    };
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
    world->levelling = NULL;
}

// The bits are only a cache, and after a resize all of the world is awake to fill it again.
static void resized(World *world, int shift) {
    (void)shift;
    release(world);
}

static bool prepare(World *world) {
    Levelling *levelling = world->levelling = calloc(1, sizeof *levelling);
    if (!levelling) return false;
    levelling->words = round_up(world->width, WORD_BITS) / WORD_BITS;
    levelling->bands = round_up(world->height, TILE_ROWS) / TILE_ROWS;
    levelling->bits = calloc((size_t)levelling->words * world->height, sizeof *levelling->bits);
    levelling->tiles = calloc(levelling->words, levelling->bands);
    if (!levelling->bits || !levelling->tiles) release(world);
    return world->levelling;
}

static void level_bodies_in(World *world, int word, int y) {
    Levelling *levelling = world->levelling;
    for (uint64_t *due = &bits_at(levelling, word, y)->due; *due;) {
        const int x = word * WORD_BITS + __builtin_ctzll(*due);
        const uint8_t *cell = cell_at(world, x, y);
        levelling->kind = *cell;
        // What sinks does not tell which liquid the body is of.
        if (cell_vy(world, cell) != VY_SINKING) {
            flood_body(world, x, y);
            ports_find(world);
            exchanges_plan_lifts(world);
            ports_balance(world);
        }
        *due &= bits_from(x) << 1;
    }
}

// Bodies are taken by position, so that the result does not depend on which cells were asleep.
static void step(World *world) {
    if (!(world->phases & phase_bit(TRAIT_LIQUID))) return;
    if (!world->levelling && !prepare(world)) {
        world->out_of_memory = true;
        return;
    }
    world->kernel->mask_liquid(world);
    flood_tiles(world);
    const int words = world->levelling->words;
    for (int tile = 0; tile < words * world->levelling->bands; tile++) {
        if (world->levelling->tiles[tile] == TILE_ASLEEP) continue;
        world->levelling->tiles[tile] = TILE_ASLEEP;
        const int bottom = tile / words * TILE_ROWS;
        for (int y = bottom; y < min_int(bottom + TILE_ROWS, world->height); y++)
            level_bodies_in(world, tile % words, y);
    }
    exchanges_apply(world);
}

const System levelling_system = {.step = step, .resized = resized, .release = release};
