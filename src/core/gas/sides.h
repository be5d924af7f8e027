// What lies next to the cells of a word, for all of them at once.
#pragma once

#include "core/gas/pocket.h"

// Picks some of a word's cells. Any past the world's side are ignored.
typedef uint64_t WordFilter(const GasWord *bits);

static inline uint64_t sky_in(const GasWord *bits) {
    return bits->sky;
}

static inline uint64_t liquid_in(const GasWord *bits) {
    return ~(bits->is.porous | bits->is.solid | bits->sky);
}

// Left, right, down and up.
static inline Point side_step(int side) {
    return (Point){(side == 1) - (side == 0), (side == 3) - (side == 2)};
}

#define EACH_SIDE(side) _Pragma("GCC unroll 4") for (int(side) = 0; (side) < 4; (side)++)

// The word with a cell in it, or one that stands for the world's edge.
static inline const GasWord *word_with(const World *world, int x, int y) {
    static const GasWord open = {.sky = UINT64_MAX}, closed = {.is.solid = UINT64_MAX};
    if (y >= 0 && x >= 0 && x < world->width) return gas_word(world->gas, x / MASK_BITS, y);
    return world->edges == EDGES_OPEN ? &open : &closed;
}

// Those of some cells from which a step leads to one that the filter picks.
__attribute__((always_inline)) static inline CellBits
cells_facing(const World *world, CellBits cells, Point step, WordFilter *filter) {
    const int left = cells.word * MASK_BITS;
    uint64_t found = filter(word_with(world, left, cells.y + step.y));
    if (step.x) {
        const int end = step.x < 0 ? 0 : last_bit(world, cells.word);
        found &= inside_bits(world, cells.word);
        found = step.x < 0 ? found << 1 : found >> 1;
        if (has_bit(cells.bits, end)) {
            const int x = wrap_x(world, left + end + step.x);
            found |= (uint64_t)has_bit(filter(word_with(world, x, cells.y)), x) << end;
        }
    }
    cells.bits &= found;
    return cells;
}
