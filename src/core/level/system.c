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
        levelling->due[y]--;
        return;
    }
    levelling->kind = *cell;
    flood_body(world, x, y);
    if (!levelling->body.count) return;
    ports_find(world);
    exchanges_plan_lifts(world);
    ports_balance(world);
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
    Levelling *levelling = world->levelling;
    const int width = world->width;
    for (int y = 0; y < world->height; y++) {
        for (int x = 0;
             levelling->seeded[y] && (x = bits_next(levelling, BITS_SEED, y, x, width)) < width;
             x++)
            flood_pool(world, x, y);
        levelling->seeded[y] = false;
    }
    for (int y = 0; y < world->height; y++)
        for (int x = 0;
             levelling->due[y] && (x = bits_next(levelling, BITS_DUE, y, x, width)) < width; x++)
            level_body(world, x, y);
    exchanges_make(world);
}

const System levelling_system = {.step = step, .resized = resized, .release = release};
