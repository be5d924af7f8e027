#include "core/gas/flood.h"

typedef enum { FLOOD_SPACE, FLOOD_POCKET, FLOOD_LIQUID } FloodKind;

bool flood_add(World *world, CellBits cells) {
    Gas *gas = world->gas;
    // It is never cleared, so it counts only if the list agrees.
    int *place = &gas->flood_places[cells.y * gas->words + cells.word];
    CellBits *listed = *place < gas->flood.count ? &gas->flood.items[*place] : NULL;
    if (listed && listed->y == cells.y && listed->word == cells.word)
        return listed->bits |= cells.bits, true;
    *place = gas->flood.count;
    return GAS_ADD(world, gas->flood, cells);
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

static inline void enter(World *world, CellBits cells, FloodKind kind) {
    Gas *gas = world->gas;
    GasWord *bits = gas_word(gas, cells.word, cells.y);
    const uint64_t open = kind == FLOOD_SPACE ? new_space_in(bits)
                          : kind == FLOOD_POCKET
                              ? bits->pocket
                              : new_liquid_in(bits) & inside_bits(world, cells.word);
    if (!(cells.bits & open)) return;
    cells.bits = runs_with(cells.bits & open, open);
    if (!flood_add(world, cells)) return;
    *(kind == FLOOD_LIQUID ? &bits->reached : &bits->pocket) ^= cells.bits;
    (void)GAS_ADD(world, gas->frontier, cells);
}

static inline void enter_beside(World *world, int x, int y, FloodKind kind) {
    if (x >= 0 && x < world->width)
        enter(world, one_cell(x, y), kind);
    else if (world->gas->edges == EDGES_WRAP)
        enter(world, one_cell(x < 0 ? world->width - 1 : 0, y), kind);
}

// The newest cells go first, so it climbs before it spreads.
static inline bool flood(World *world, Point start, FloodKind kind, CellsTest *is_goal) {
    Gas *gas = world->gas;
    gas->flood.count = gas->frontier.count = 0;
    enter(world, one_cell(start.x, start.y), kind);
    while (gas->frontier.count) {
        const CellBits cells = gas->frontier.items[--gas->frontier.count];
        if (is_goal && is_goal(world, cells)) return true;
        const int y = cells.y, left = cells.word * MASK_BITS, last = last_bit(world, cells.word);
        if (y > 0) enter(world, (CellBits){y - 1, cells.word, cells.bits}, kind);
        if (has_bit(cells.bits, 0)) enter_beside(world, left - 1, y, kind);
        if (has_bit(cells.bits, last)) enter_beside(world, left + last + 1, y, kind);
        enter(world, (CellBits){y + 1, cells.word, cells.bits}, kind);
    }
    return false;
}

__attribute__((flatten)) void flood_space(World *world, Point start) {
    flood(world, start, FLOOD_SPACE, NULL);
}

__attribute__((flatten)) void flood_pocket(World *world, Point start) {
    flood(world, start, FLOOD_POCKET, NULL);
}

__attribute__((flatten)) bool flood_liquid(World *world, Point start, CellsTest *is_goal) {
    return flood(world, start, FLOOD_LIQUID, is_goal);
}
