#include "core/system.h"
#include "core/kernel.h"
#include "core/level/level.h"

static void release(World *world) {
    Levelling *levelling = world->levelling;
    if (!levelling) return;
    free(levelling->bits);
    free(levelling->body.items);
    free(levelling->ports.items);
    free(levelling->sources.items);
    free(levelling->sinks.items);
    free(levelling->exchanges.items);
    free(levelling);
    world->levelling = NULL;
}

// The bits are only a cache, and after a resize all of the world is awake to fill it again.
static void resized(World *world, int shift) {
    (void)shift;
    release(world);
}

static bool prepare(World *world) {
    if (world->levelling) return true;
    const int words = round_up(world->width, WORD_BITS) / WORD_BITS;
    uint64_t *bits = calloc((size_t)words * world->height * BITS_COUNT, sizeof *bits);
    world->levelling = bits ? calloc(1, sizeof *world->levelling) : NULL;
    if (!world->levelling) return free(bits), false;
    world->levelling->bits = bits;
    world->levelling->words = words;
    return true;
}

static void level_body(World *world, int x, int y) {
    Levelling *levelling = world->levelling;
    const uint8_t *cell = cell_at(world, x, y);
    if (cell_vy(world, cell) == VY_SINKING) {
        bits_at(levelling, x / WORD_BITS, y)[BITS_DUE] ^= 1ULL << x % WORD_BITS;
        return;
    }
    levelling->kind = *cell;
    flood_body(world, x, y);
    if (!levelling->body.count) return;
    ports_find(world);
    exchanges_plan(world);
    ports_balance(world);
}

static void for_each_bit(World *world, Bits plane, bool *rows, void (*visit)(World *, int, int)) {
    const int width = world->width;
    for (int y = 0; y < world->height; y++) {
        if (!rows[y]) continue;
        for (int x = 0; (x = bits_next(world->levelling, plane, y, x, width)) < width; x++)
            visit(world, x, y);
        rows[y] = false;
    }
}

// A pool is woken whole, since one body can weigh on another.
// Bodies are found a second time, in row order: in order of waking, sleep would show.
static void step(World *world) {
    if (!world->has_liquid) return;
    if (!prepare(world)) {
        world->out_of_memory = true;
        return;
    }
    world->kernel->survey(world);
    for_each_bit(world, BITS_SEED, world->levelling->seeded, flood_pool);
    for_each_bit(world, BITS_DUE, world->levelling->due, level_body);
    exchanges_make(world);
}

const System levelling_system = {.step = step, .resized = resized, .release = release};
