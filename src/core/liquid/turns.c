// Liquid that lies in a great many tiny columns makes no waves that could be seen, but costs as
// much as a sea of that width. So it has a turn only now and then, and is levelled directly.
#include "core/liquid/turns.h"

enum { LEAST_SLICK = WORD_BITS / 4, DEEPEST_SLICK = 4, SLICK_TICKS = 16 };

enum {
    POROUS_LEDGES = 3 * WORD_BITS / 2, // in a tile; any one floor has fewer
    MOST_FLOWING = 4096,               // ledges of all porous tiles, for liquid to flow among them
    LEDGES_PER_TICK = 1024,            // that a turn of seepage may cost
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

static Rect tile_area(const World *world, int word, int band) {
    const int x = word * WORD_BITS, y = band * TILE_ROWS;
    return (Rect){x, y, min_int(world->width - x, WORD_BITS),
                  min_int(world->height - y, TILE_ROWS)};
}

// Solid cells with no solid on them. Whole rows are counted, so that the loop becomes vector code.
static int count_ledges(const World *world, Rect tile) {
    uint8_t counts[WORD_BITS] = {0};
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        const uint8_t *row = plane_row(world, PLANE_TRAITS, y) + tile.x;
        const uint8_t *under = row - world->row_stride;
        for (int x = 0; x < WORD_BITS; x++)
            counts[x] += (under[x] >= TRAIT_SOLID) & (row[x] < TRAIT_SOLID);
    }
    memset(counts + tile.width, 0, (size_t)(WORD_BITS - tile.width));
    int ledges = 0;
    for (int x = 0; x < WORD_BITS; x++) ledges += counts[x];
    return ledges;
}

static void count_pores(World *world) {
    Liquid *liquid = world->liquid;
    for (int band = 0; band < liquid->bands; band++)
        for (int word = 0; word < liquid->words; word++) {
            if (!tile_at(liquid, word, band)->stirred) continue;
            TilePores *pores = pores_at(liquid, word, band);
            const int ledges = tile_is_wet(liquid, word, band)
                                   ? count_ledges(world, tile_area(world, word, band))
                                   : 0;
            liquid->ledges -= pores->ledges;
            pores->ledges = (uint16_t)(ledges >= POROUS_LEDGES ? ledges : 0);
            liquid->ledges += pores->ledges;
        }
}

void turns_find_seepage(World *world) {
    Liquid *liquid = world->liquid;
    if (!(world->phases & phase_bit(TRAIT_SOLID))) return;
    count_pores(world);
    if (!liquid->seeping && liquid->ledges <= MOST_FLOWING) return;
    liquid->seeping = liquid->ledges > MOST_FLOWING;
    for (int band = 0; band < liquid->bands; band++)
        for (int word = 0; word < liquid->words; word++) {
            TilePores *pores = pores_at(liquid, word, band);
            if (pores->seeps == (liquid->seeping && pores->ledges)) continue;
            pores->seeps = !pores->seeps;
            // What was at rest under one rule may not be under the other.
            marks_add_area(&world->marks, tile_area(world, word, band), WAKE_MOTION);
            tile_at(liquid, word, band)->stirred = true;
        }
}

static void hold_seepage(World *world) {
    const Liquid *liquid = world->liquid;
    int ticks = LEAST_SEEP_TICKS;
    while (ticks < MOST_SEEP_TICKS && liquid->ledges > ticks * LEDGES_PER_TICK) ticks *= 2;
    for (int band = 0; world->tick % ticks && band < liquid->bands; band++)
        for (int word = 0; word < liquid->words; word++) {
            LiquidTile *tile = tile_at(liquid, word, band);
            if (!tile->due || !pores_at(liquid, word, band)->seeps) continue;
            tile->due = false;
            // It stays awake until its turn.
            marks_add(&world->marks, word * WORD_BITS, band * TILE_ROWS, WAKE_MOTION);
        }
}

void turns_deal(World *world) {
    if (world->liquid->seeping) hold_seepage(world);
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
    if (!pool->world->liquid->seeping) return false;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->volume && liquid_seeps_at(pool->world, column->x, column->bottom)) return true;
    }
    return false;
}
