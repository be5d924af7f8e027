// Connected liquid, found a stretch at a time on the bit planes.
#include "core/level/level.h"

// Both floods share this code, and each is compiled with `body` fixed.
#define SHARED static inline __attribute__((always_inline))

// The cells that the flood has yet to take.
SHARED uint64_t untaken(const uint64_t *bits, bool body) {
    return body ? bits[BITS_DUE] : bits[BITS_POOL] & ~bits[BITS_DUE];
}

SHARED uint64_t ends(const uint64_t *bits, bool body) {
    return ~untaken(bits, body) | (body ? bits[BITS_SEAM] : 0);
}

// The whole stretch around an untaken cell.
SHARED Stretch stretch_around(const Levelling *levelling, bool body, unsigned x, int y) {
    const uint64_t *row = bits_at(levelling, 0, y);
    const uint64_t after = bits_from(x) << 1;
    unsigned word = x / WORD_BITS;
    uint64_t found = ends(row + word * BITS_COUNT, body) & after;
    while (!found && ++word < levelling->words) found = ends(row + word * BITS_COUNT, body);
    const unsigned to = word * WORD_BITS + (found ? __builtin_ctzll(found) : 0);

    word = x / WORD_BITS;
    found = ends(row + word * BITS_COUNT, body) & ~after;
    while (!found && word) found = ends(row + --word * BITS_COUNT, body);
    unsigned from = 0;
    if (found) {
        // A seam is the first cell of its stretch; a gap is the cell before.
        const unsigned last = WORD_BITS - 1 - __builtin_clzll(found);
        from = word * WORD_BITS + last + !(untaken(row + word * BITS_COUNT, body) >> last & 1);
    }
    return (Stretch){(uint16_t)y, (uint16_t)from, (uint16_t)to};
}

SHARED void take(World *world, bool body, Stretch stretch) {
    Levelling *levelling = world->levelling;
    for (unsigned word = stretch.from / WORD_BITS; word * WORD_BITS < stretch.to; word++) {
        uint64_t *bits = bits_at(levelling, word, stretch.y);
        const uint64_t cells = stretch_bits(stretch, word);
        bits[BITS_DUE] ^= cells;
        if (body) continue;
        bits[BITS_VENTED] |= cells;
        bits[BITS_SEED] &= ~cells;
    }
    levelling->due[stretch.y] += body ? stretch.from - stretch.to : stretch.to - stretch.from;
    if (!LIST_ADD(levelling->body, stretch)) world->out_of_memory = true;
}

// Takes every stretch of row y that reaches into `from`..`to`.
SHARED void take_row(World *world, bool body, int y, unsigned from, unsigned to) {
    const Levelling *levelling = world->levelling;
    while (from < to) {
        const uint64_t ahead =
            untaken(bits_at(levelling, from / WORD_BITS, y), body) >> from % WORD_BITS;
        if (!ahead) {
            from = (from | (WORD_BITS - 1)) + 1;
            continue;
        }
        from += __builtin_ctzll(ahead);
        if (from >= to) return;
        const Stretch stretch = stretch_around(levelling, body, from, y);
        const uint8_t *cell = plane_row(world, PLANE_KIND, y) + from;
        if (!body || *cell == levelling->kind || cell_vy(world, cell) == VY_SINKING)
            take(world, body, stretch);
        from = stretch.to;
    }
}

SHARED void flood(World *world, bool body, int x, int y) {
    Levelling *levelling = world->levelling;
    const int width = world->width;
    levelling->body.count = 0;
    take_row(world, body, y, x, x + 1);
    for (int i = 0; i < levelling->body.count; i++) {
        const Stretch at = levelling->body.items[i];
        if (at.y > 0) take_row(world, body, at.y - 1, at.from, at.to);
        if (at.y < world->height - 1) take_row(world, body, at.y + 1, at.from, at.to);
        if (world->edges != EDGES_WRAP) continue;
        if (at.from == 0) take_row(world, body, at.y, width - 1, width);
        if (at.to == width) take_row(world, body, at.y, 0, 1);
    }
}

void flood_pool(World *world, int x, int y) {
    flood(world, false, x, y);
}

void flood_body(World *world, int x, int y) {
    flood(world, true, x, y);
}
