// Sets of cells as bits, in words that each cover 64 cells of a row.
#pragma once

#include "core/cell.h"

enum { MASK_BITS = 64 };

// Some of the cells of one word.
typedef struct {
    int y, word;
    uint64_t bits;
} CellBits;

static inline uint64_t inside_bits(const World *world, int word) {
    return UINT64_MAX >> max_int((word + 1) * MASK_BITS - world->width, 0);
}

static inline bool has_bit(uint64_t bits, int x) {
    return bits >> (unsigned)x % MASK_BITS & 1;
}

// Of the cells of a word that are inside the world.
static inline int last_bit(const World *world, int word) {
    return min_int(world->width - word * MASK_BITS, MASK_BITS) - 1;
}

static inline CellBits one_cell(int x, int y) {
    return (CellBits){y, x / MASK_BITS, 1ULL << (unsigned)x % MASK_BITS};
}

// The leftmost of some cells.
static inline Point first_cell(CellBits cells) {
    return (Point){cells.word * MASK_BITS + __builtin_ctzll(cells.bits), cells.y};
}

// Takes that one from them.
static inline Point take_cell(CellBits *cells) {
    const Point cell = first_cell(*cells);
    cells->bits &= cells->bits - 1;
    return cell;
}

// Takes the lowest run off some bits, and returns the place of its first.
static inline int take_run(uint64_t *bits) {
    const int first = __builtin_ctzll(*bits);
    *bits &= *bits + (*bits & -*bits);
    return first;
}

// The runs of `open` that have a seed in them.
static inline uint64_t runs_with(uint64_t seeds, uint64_t open) {
    seeds |= ((open + seeds) ^ open) & open;
#pragma GCC unroll 6
    for (int far = 1; far < MASK_BITS; far *= 2) {
        seeds |= seeds >> far & open;
        open &= open >> far;
    }
    return seeds;
}

typedef void CellsVisit(void *context, CellBits cells);

// One step of a flood: visits the cells below and above these, and those just past the ends of
// their word. The row above comes last, and may be the one over the world.
static inline void cells_visit_around(const World *world, CellBits cells, bool wraps,
                                      CellsVisit *visit, void *context) {
    const int y = cells.y, left = cells.word * MASK_BITS, last = last_bit(world, cells.word);
    const int end = left + last + 1;
    if (y > 0) visit(context, (CellBits){y - 1, cells.word, cells.bits});
    if (has_bit(cells.bits, 0) && (left || wraps))
        visit(context, one_cell((left ? left : world->width) - 1, y));
    if (has_bit(cells.bits, last) && (end < world->width || wraps))
        visit(context, one_cell(end < world->width ? end : 0, y));
    visit(context, (CellBits){y + 1, cells.word, cells.bits});
}
