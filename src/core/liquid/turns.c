// Liquid that lies in a great many tiny columns makes no waves that could be seen, but costs as
// much as a sea of that width. So it has a turn only now and then, and is levelled directly.
#include "core/liquid/turns.h"

#include "core/pores.h"

_Static_assert((int)PORE_TILE_WIDTH == WORD_BITS && (int)PORE_TILE_ROWS == TILE_ROWS,
               "the tiles are the same");

enum { LEAST_SLICK = WORD_BITS / 4, DEEPEST_SLICK = 4, SLICK_TICKS = 16 };

enum {
    LEDGES_PER_TICK = 1024, // that a turn of seepage may cost
    LEAST_SEEP_TICKS = 8,
    MOST_SEEP_TICKS = 32,
};

static bool is_slick(const Liquid *liquid, int word, int band) {
    if (tile_at(liquid, word, band)->burning < LEAST_SLICK) return false;
    const LiquidMask *masks = mask_at(liquid, word, band * TILE_ROWS);
    int cells = 0;
    for (int row = 0; row < TILE_ROWS; row++) cells += __builtin_popcountll(masks[row].pooled);
    return cells <= DEEPEST_SLICK * WORD_BITS && !(band && masks[0].pooled & masks[-1].pooled) &&
           !(masks[TILE_ROWS - 1].pooled & masks[TILE_ROWS].pooled);
}

// Does a current run in a tile, or could one come in from beside it?
static bool is_near_current(const Liquid *liquid, int word, int band) {
    bool near = tile_at(liquid, word, band)->flowing;
    for (int row = 0; row < TILE_ROWS; row++) {
        const uint64_t pooled = mask_at(liquid, word, band * TILE_ROWS + row)->pooled;
        near |= word > 0 && pooled & 1 && tile_at(liquid, word - 1, band)->flowing;
        near |= word + 1 < liquid->words && pooled >> (WORD_BITS - 1) &&
                tile_at(liquid, word + 1, band)->flowing;
    }
    return near;
}

// Fire pits a slick all the time, and the pits make no waves that could be seen. So while it lies
// still, it is levelled only now and then.
static void find_slicks(const World *world) {
    const Liquid *liquid = world->liquid;
    for (int band = 0; band < liquid->bands; band++)
        for (int word = 0; word < liquid->words; word++) {
            LiquidTile *tile = tile_at(liquid, word, band);
            tile->slick = is_slick(liquid, word, band);
            if (tile->slick && (world->tick + band) % SLICK_TICKS &&
                !is_near_current(liquid, word, band))
                tile->due = false;
        }
}

static void hold_seepage(World *world) {
    const Liquid *liquid = world->liquid;
    int ticks = LEAST_SEEP_TICKS;
    while (ticks < MOST_SEEP_TICKS && world->pores->ledges > ticks * LEDGES_PER_TICK) ticks *= 2;
    for (int band = 0; world->tick % ticks && band < liquid->bands; band++)
        for (int word = 0; word < liquid->words; word++) {
            LiquidTile *tile = tile_at(liquid, word, band);
            if (!tile->due || !seeps_at(world, word * WORD_BITS, band * TILE_ROWS)) continue;
            tile->due = false;
            // It stays awake until its turn.
            marks_add(&world->marks, word * WORD_BITS, band * TILE_ROWS, WAKE_MOTION);
        }
}

void turns_deal(World *world) {
    if (world_seeps(world)) hold_seepage(world);
    if (world->liquid->burning_count) find_slicks(world);
}

bool pool_is_slick(const Pool *pool) {
    const Liquid *liquid = pool->world->liquid;
    if (!liquid->burning_count) return false;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->volume &&
            !tile_at(liquid, column->x / WORD_BITS, column->bottom / TILE_ROWS)->slick)
            return false;
    }
    return true;
}

bool pool_seeps(const Pool *pool) {
    if (!world_seeps(pool->world)) return false;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->volume && seeps_at(pool->world, column->x, column->bottom)) return true;
    }
    return false;
}
