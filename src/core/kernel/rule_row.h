// A row of a strip, while its cells run their rules.
#pragma once

#include "core/kernel/lane_list.h"
#include "core/kernel/near.h"
#include "core/rules/rule.h"

typedef struct {
    World *world;
    int y;
    Span span; // the words from its first lively cell to its last
    uint32_t key;
    const Kind *kinds;
    Kind *turns;      // what each cell was as the row began, or air once its turn is over
    CellSet restless; // cells that are to stay awake
} RuleRow;

// A chance, and the draw that decides it for each cell.
typedef struct {
    uint32_t key;
    int in_256;
} Odds;

// It is rounded at random, so that the smallest chance is true on average.
static inline Odds odds_of(uint32_t key, int chance) {
    const int rounding = (int)((key * 0x9e3779b9U >> 16) * CERTAIN >> 16);
    return (Odds){key, min_int((chance * 256 + rounding) / CERTAIN, 256)};
}

// There must be some chance.
static inline Mask wins(const World *world, Odds odds, int x) {
    const Bytes draw = random_lanes(world, odds.key, x);
    return min_lanes(draw, all_bytes(odds.in_256 - 1)) == draw;
}

// The place whose turn is the nth, as the row is swept from the left or the right.
static inline int nth_place(const RuleRow *row, const int16_t *places, int count, int nth) {
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): the first `count` are set
    return places[row->key & 1 ? count - 1 - nth : nth];
}

void IN_KERNEL(burn)(RuleRow *row, RuleContext *ctx, const Behaviour *behaviour, Odds odds);
// Takes a life from each cell of a kind that wins. Finds the cells that were new until then, and
// those that are to have their rule called, as they had no life to spare.
void IN_KERNEL(age)(const RuleRow *row, Kind kind, Odds odds, Remains remains, CellSet *fresh,
                    CellSet *ended);
