// Sets of cells in one row of a strip, and the search for those that are near some materials.
#pragma once

#include "core/kernel/lanes.h"
#include "core/rules/plan.h"

enum { SET_BITS = 64, SET_WORDS = WIDEST_STRIP / SET_BITS };

// A bit for each cell of a span, which is whole words.
typedef struct {
    uint64_t words[SET_WORDS];
} CellSet;

static inline int words_in(Span span) {
    return (int)((unsigned)(span.to - span.from) / SET_BITS);
}

// Keeps the cells, of a span of row y, that have one of some kinds in the square round them.
// Returns whether there are any.
bool IN_KERNEL(keep_near)(const World *world, int y, Span span, const KindList *kinds,
                          CellSet *cells);
// The same for fuel that has something `airy` in its own square. A gas may have that in its own.
bool IN_KERNEL(keep_near_fuel)(const World *world, int y, Span span, const KindList *fuels,
                               const KindList *airy, bool is_gas, CellSet *cells);
