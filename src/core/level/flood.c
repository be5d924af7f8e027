// Connected liquid, found a stretch at a time on the bit planes.
#include "core/level/level.h"

static uint64_t bits_from(int x) {
    return UINT64_MAX << x % WORD_BITS;
}

int bits_next(const Levelling *levelling, Bits plane, int y, int from, int to) {
    for (int x = from; x < to; x = (x | (WORD_BITS - 1)) + 1) {
        const uint64_t bits = bits_at(levelling, x / WORD_BITS, y)[plane] & bits_from(x);
        if (bits) return min_int(x / WORD_BITS * WORD_BITS + __builtin_ctzll(bits), to);
    }
    return to;
}

void bits_fill(Levelling *levelling, Bits plane, Stretch stretch, bool value) {
    const int first = stretch.from / WORD_BITS, last = (stretch.to - 1) / WORD_BITS;
    uint64_t *word = bits_at(levelling, first, stretch.y) + plane, mask = bits_from(stretch.from);
    for (int i = first; i <= last; i++, word += BITS_COUNT, mask = UINT64_MAX) {
        if (i == last) mask &= ~(bits_from(stretch.to - 1) << 1);
        *word = value ? *word | mask : *word & ~mask;
    }
}

// The whole stretch around a set bit. `seams` is all ones if it ends where the kind changes.
static Stretch stretch_around(const Levelling *levelling, Bits plane, uint64_t seams, int x,
                              int y) {
    Stretch stretch = {(int16_t)y, 0, (int16_t)(levelling->words * WORD_BITS)};
    uint64_t mask = bits_from(x) << 1;
    for (int word = x / WORD_BITS; word < levelling->words; word++, mask = UINT64_MAX) {
        const uint64_t *bits = bits_at(levelling, word, y);
        const uint64_t ends = (~bits[plane] | (bits[BITS_SEAM] & seams)) & mask;
        if (!ends) continue;
        stretch.to = (int16_t)(word * WORD_BITS + __builtin_ctzll(ends));
        break;
    }
    mask = ~(bits_from(x) << 1);
    for (int word = x / WORD_BITS; word >= 0; word--, mask = UINT64_MAX) {
        const uint64_t *bits = bits_at(levelling, word, y);
        const uint64_t ends = (~bits[plane] | (bits[BITS_SEAM] & seams)) & mask;
        if (!ends) continue;
        const int last = WORD_BITS - 1 - __builtin_clzll(ends);
        stretch.from = (int16_t)(word * WORD_BITS + last + !(bits[plane] >> last & 1));
        break;
    }
    return stretch;
}

// Takes every stretch of row y that reaches into `from`..`to`.
static void take_row(World *world, Bits plane, Kind kind, int y, int from, int to) {
    Levelling *levelling = world->levelling;
    const bool one_kind = plane == BITS_DUE;
    while ((from = bits_next(levelling, plane, y, from, to)) < to) {
        const Stretch stretch =
            stretch_around(levelling, plane, one_kind ? UINT64_MAX : 0, from, y);
        if (!one_kind || plane_row(world, PLANE_KIND, y)[from] == kind) {
            world->out_of_memory |= !LIST_ADD(levelling->body, stretch);
            bits_fill(levelling, plane, stretch, false);
        }
        from = stretch.to;
    }
}

void flood(World *world, Bits plane, int x, int y) {
    Levelling *levelling = world->levelling;
    const Kind kind = kind_at(world, x, y);
    const int width = world->width;
    levelling->body.count = 0;
    take_row(world, plane, kind, y, x, x + 1);
    for (int i = 0; i < levelling->body.count; i++) {
        const Stretch at = levelling->body.items[i];
        if (at.y > 0) take_row(world, plane, kind, at.y - 1, at.from, at.to);
        if (at.y < world->height - 1) take_row(world, plane, kind, at.y + 1, at.from, at.to);
        if (world->edges != EDGES_WRAP) continue;
        if (at.from == 0) take_row(world, plane, kind, at.y, width - 1, width);
        if (at.to == width) take_row(world, plane, kind, at.y, 0, 1);
    }
}
