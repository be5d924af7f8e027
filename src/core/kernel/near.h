// Sets of cells in one row of a strip, and the search for those that are near some materials.
#pragma once

#include "core/kernel/lanes.h"
#include "core/rules/plan.h"

enum { SET_BITS = 64, SET_WORDS = WIDEST_STRIP / SET_BITS };

// A bit for each cell of a span, which is whole words.
typedef struct {
    uint64_t words[SET_WORDS];
} CellSet;

enum { NEAR_MARGIN = SET_BITS / 2, FURTHEST = 2, FUEL_ROWS = 8 };

// The same as a CellSet, with NEAR_MARGIN more cells on each side, and then a word of zeros.
typedef struct {
    uint64_t words[SET_WORDS + 2];
} WideSet;

static inline int words_in(Span span) {
    return (int)((unsigned)(span.to - span.from) / SET_BITS);
}

// Keeps the cells, of a span of row y, that have one of some kinds in the square round them.
// Returns whether there are any.
bool IN_KERNEL(keep_near)(const World *world, int y, Span span, const KindList *kinds,
                          CellSet *cells);

// Where there is fuel, and what lets it burn, in the rows round the sweep of a strip. Each row is
// read once, before any rule could have changed it.
typedef struct {
    Span span;
    int read; // the highest row so far
    WideSet fuel[FUEL_ROWS], airy[FUEL_ROWS];
} FuelRows;

// Reads as far as row y needs, which must be before its rules run.
void IN_KERNEL(read_fuel)(const World *world, int y, const RulePlans *plans, FuelRows *rows);
// Keeps the cells that touch fuel which has something airy in the square round it. A gas may have
// that in its own square. Returns whether there are any.
bool IN_KERNEL(keep_near_fuel)(const FuelRows *rows, int y, Span span, bool is_gas, CellSet *cells);
