// Which liquid a tick must look at. A pool is never cut short, since whole tiles are woken
// together.
#include "core/liquid/network.h"

static bool tile_is_wet(const Liquid *liquid, int word, int band) {
    const LiquidMask *masks = mask_at(liquid, word, band * TILE_ROWS);
    for (int row = 0; row < TILE_ROWS; row++)
        if (masks[row].pooled) return true;
    return false;
}

static void wake_tile(World *world, int word, int band) {
    Liquid *liquid = world->liquid;
    const int tile = band * liquid->words + word;
    if (liquid->tiles[tile] >= TILE_DRY) return;
    const bool stirred = liquid->tiles[tile] == TILE_STIRRED, wet = tile_is_wet(liquid, word, band);
    liquid->tiles[tile] = wet ? TILE_DUE : TILE_DRY;
    if (wet && !stirred && !LIST_ADD(liquid->waking, tile)) world->out_of_memory = true;
}

static void wake_around(World *world, int tile) {
    const Liquid *liquid = world->liquid;
    const int words = liquid->words, word = tile % words, band = tile / words;
    // The last word may be one cell wide, so a wrapped edge joins the first to the last two.
    const bool wraps = world->edges == EDGES_WRAP;
    const int first = word - 1 - (wraps && word == 0),
              last = word + 1 + (wraps && word == words - 2);
    for (int near = first; near <= last; near++) {
        const int inside = near < 0 || near >= words ? (near + 2 * words) % words : near;
        if (inside != near && !wraps) continue;
        for (int row = max_int(band - 1, 0); row <= min_int(band + 1, liquid->bands - 1); row++)
            wake_tile(world, inside, row);
    }
}

static void stir_at(Liquid *liquid, const Current *current) {
    const int word = max_int(current->x, 0) / WORD_BITS;
    liquid->tiles[current->bottom / TILE_ROWS * liquid->words + word] = TILE_STIRRED;
}

bool tiles_wake(World *world) {
    Liquid *liquid = world->liquid;
    const int count = liquid->words * liquid->bands;
    for (int i = 0; i < liquid->currents.count; i++) stir_at(liquid, &liquid->currents.items[i]);
    for (int i = 0; i < liquid->mouths.count; i++) stir_at(liquid, &liquid->mouths.items[i]);
    for (int tile = 0; tile < count; tile++)
        if (liquid->tiles[tile] == TILE_STIRRED && !LIST_ADD(liquid->waking, tile))
            world->out_of_memory = true;
    while (liquid->waking.count) wake_around(world, liquid->waking.items[--liquid->waking.count]);
    return memchr(liquid->tiles, TILE_DUE, count);
}
