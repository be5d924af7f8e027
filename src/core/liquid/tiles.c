// Which liquid a tick must look at. Whole tiles are woken together, so no pool is cut short.
#include "core/liquid/turns.h"

static bool tile_is_wet(const Liquid *liquid, int word, int band) {
    const LiquidMask *masks = mask_at(liquid, word, band * TILE_ROWS);
    if (masks[0].pooled) return true; // as in most that are wet
    uint64_t pooled = 0;
#pragma GCC unroll 16
    for (int row = 1; row < TILE_ROWS; row++) pooled |= masks[row].pooled;
    return pooled;
}

static bool wake_tile(World *world, LiquidTile *tile, Point at) {
    Liquid *liquid = world->liquid;
    tile->seen = true;
    if (tile->held) turns_wait(liquid, at.x, at.y);
    tile->due = !tile->held && tile_is_wet(liquid, at.x, at.y);
    if (tile->due && !tile->stirred && !LIST_ADD(liquid->waking, at)) world->out_of_memory = true;
    return tile->due;
}

// Returns whether any of the three tiles of this word round a band became due.
static inline bool wake_word(World *world, int word, int band) {
    const Liquid *liquid = world->liquid;
    bool woke = false;
#pragma GCC unroll 3
    for (int step = -1; step <= 1; step++) {
        const int near = band + step;
        if ((unsigned)near >= (unsigned)liquid->bands) continue;
        LiquidTile *tile = tile_at(liquid, word, near);
        if (!tile->seen) woke |= wake_tile(world, tile, (Point){word, near});
    }
    return woke;
}

// Takes so many tiles side by side. The last word may be one cell wide, so a wrapped edge joins the
// first word to the last two.
static bool wake_around(World *world, Point tile, int count) {
    const int last = world->liquid->words - 1;
    bool woke = false;
    for (int word = max_int(tile.x - 1, 0); word <= min_int(tile.x + count, last); word++)
        woke |= wake_word(world, word, tile.y);
    if (world->edges != EDGES_WRAP) return woke;
    if (tile.x + count >= last) woke |= wake_word(world, 0, tile.y);
    for (int word = max_int(last - 1, 0); !tile.x && word <= last; word++)
        woke |= wake_word(world, word, tile.y);
    return woke;
}

static void stir_at(const Liquid *liquid, const Current *currents, int count) {
    for (int i = 0; i < count; i++) {
        const unsigned x = max_int(currents[i].x, 0), y = currents[i].bottom;
        LiquidTile *tile = tile_at(liquid, (int)(x / WORD_BITS), (int)(y / TILE_ROWS));
        tile->stirred = tile->flowing = true;
    }
}

bool tiles_wake(World *world) {
    Liquid *liquid = world->liquid;
    bool woke = false;
    stir_at(liquid, liquid->currents.items, liquid->currents.count);
    stir_at(liquid, liquid->mouths.items, liquid->mouths.count);
    for (int band = 0; band < liquid->bands; band++)
        for (int word = 0; word < liquid->words; word++) {
            const int first = word;
            for (; word < liquid->words && tile_at(liquid, word, band)->stirred; word++)
                liquid->plain[band * liquid->words + word] = false;
            if (word > first) woke |= wake_around(world, (Point){first, band}, word - first);
        }
    while (liquid->waking.count)
        wake_around(world, liquid->waking.items[--liquid->waking.count], 1);
    turns_pass_over(world);
    turns_hold_slicks(world);
    return woke;
}
