// Connected liquid, found on the bit planes: roughly by tiles, and then body by body.
#include "core/level/level.h"

static void wake(World *world, int word, int band) {
    Levelling *levelling = world->levelling;
    const int tile = band * levelling->words + word;
    if (levelling->tiles[tile] == TILE_DUE) return;
    levelling->tiles[tile] = TILE_DUE;
    if (!LIST_ADD(levelling->waking, tile)) world->out_of_memory = true;
}

// Liquids of all kinds are woken together, since one can weigh on another.
static void spread_from(World *world, int word, int band) {
    const Levelling *levelling = world->levelling;
    const int bottom = band * TILE_ROWS, top = min_int(bottom + TILE_ROWS, world->height) - 1;
    uint64_t columns = 0;
    for (int y = bottom; y <= top; y++) {
        LiquidMask *bits = bits_at(levelling, word, y);
        bits->due = bits->pool;
        columns |= bits->pool;
    }
    if (bottom > 0 &&
        bits_at(levelling, word, bottom)->pool & bits_at(levelling, word, bottom - 1)->pool)
        wake(world, word, band - 1);
    if (top + 1 < world->height &&
        bits_at(levelling, word, top)->pool & bits_at(levelling, word, top + 1)->pool)
        wake(world, word, band + 1);
    const int first = word * WORD_BITS, last = min_int(first + WORD_BITS, world->width) - 1;
    const int left = wrap_x(world, first - 1), right = wrap_x(world, last + 1);
    if (columns & 1 && left >= 0) wake(world, left / WORD_BITS, band);
    if (columns >> (last - first) && right < world->width) wake(world, right / WORD_BITS, band);
}

void flood_tiles(World *world) {
    Levelling *levelling = world->levelling;
    const int words = levelling->words;
    for (int tile = 0; tile < words * levelling->bands; tile++)
        if (levelling->tiles[tile] == TILE_STIRRED) wake(world, tile % words, tile / words);
    while (levelling->waking.count) {
        const int tile = levelling->waking.items[--levelling->waking.count];
        spread_from(world, tile % words, tile / words);
    }
}

// The whole stretch around a cell that is due.
static inline LiquidSpan stretch_around(const LiquidMask *row, unsigned words, unsigned x, int y) {
    const uint64_t after = bits_from(x) << 1;
    unsigned word = x / WORD_BITS;
    const uint64_t ends = ~row[word].due | row[word].seam;
    uint64_t found = ends & after;
    while (!found && ++word < words) found = ~row[word].due | row[word].seam;
    const unsigned to = word * WORD_BITS + (found ? __builtin_ctzll(found) : 0);

    word = x / WORD_BITS;
    found = ends & ~after;
    while (!found && word--) found = ~row[word].due | row[word].seam;
    unsigned from = 0;
    if (found) {
        // A seam is the first cell of its stretch; a gap is the cell before.
        const unsigned last = WORD_BITS - 1 - __builtin_clzll(found);
        from = word * WORD_BITS + last + !(row[word].due >> last & 1);
    }
    return (LiquidSpan){(uint16_t)y, (uint16_t)from, (uint16_t)to};
}

// Takes every stretch of the body's kind in row y that reaches into `from`..`to`.
static inline void take_row(World *world, int y, unsigned from, unsigned to) {
    Levelling *levelling = world->levelling;
    LiquidMask *row = bits_at(levelling, 0, y);
    while (from < to) {
        const uint64_t ahead = row[from / WORD_BITS].due >> from % WORD_BITS;
        if (!ahead) {
            from = (from | (WORD_BITS - 1)) + 1;
            continue;
        }
        from += __builtin_ctzll(ahead);
        if (from >= to) return;
        const LiquidSpan stretch = stretch_around(row, levelling->words, from, y);
        const uint8_t *cell = plane_row(world, PLANE_KIND, y) + from;
        from = stretch.to;
        if ((*cell != levelling->kind) & (cell_vy(world, cell) != VY_SINKING)) continue;
        const unsigned first = stretch.from / WORD_BITS, last = (stretch.to - 1U) / WORD_BITS;
        for (unsigned word = first + 1; word < last; word++) row[word].due = 0;
        row[first].due &= ~stretch_bits(stretch, first);
        row[last].due &= ~stretch_bits(stretch, last);
        if (!LIST_ADD(levelling->body, stretch)) world->out_of_memory = true;
    }
}

void flood_body(World *world, int x, int y) {
    Levelling *levelling = world->levelling;
    const int width = world->width;
    levelling->body.count = 0;
    take_row(world, y, x, x + 1);
    for (int i = 0; i < levelling->body.count; i++) {
        const LiquidSpan at = levelling->body.items[i];
        if (at.y > 0) take_row(world, at.y - 1, at.from, at.to);
        if (at.y < world->height - 1) take_row(world, at.y + 1, at.from, at.to);
        if (world->edges != EDGES_WRAP) continue;
        if (at.from == 0) take_row(world, at.y, width - 1, width);
        if (at.to == width) take_row(world, at.y, 0, 1);
    }
}
