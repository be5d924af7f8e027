#include "core/gas/flood.h"

void run_set_labelled(Gas *gas, GasRun run, bool labelled) {
    EACH_WORD(run, word) {
        uint64_t *bits = &gas_word(gas, word, run.y)->pocket;
        *bits = labelled ? *bits | run_bits(run, word) : *bits & ~run_bits(run, word);
    }
}

static inline GasRun run_around(const World *world, int x, int y, FloodKind kind) {
    const GasWord *row = gas_word(world->gas, 0, y);
    int word = x / MASK_BITS;
    uint64_t ends = ~flood_can_enter(row + word, kind) & ((1ULL << x % MASK_BITS) - 1);
    while (!ends && word > 0) ends = ~flood_can_enter(row + --word, kind);
    const int from = ends ? (word + 1) * MASK_BITS - __builtin_clzll(ends) : 0;
    word = x / MASK_BITS;
    ends = ~flood_can_enter(row + word, kind) & UINT64_MAX << x % MASK_BITS;
    while (!ends && ++word < world->gas->words) ends = ~flood_can_enter(row + word, kind);
    const int to = word * MASK_BITS + (ends ? __builtin_ctzll(ends) : 0);
    return (GasRun){(uint16_t)y, (uint16_t)from, (uint16_t)min_int(to, world->width)};
}

static inline void enter(World *world, GasRun cells, FloodKind kind) {
    Gas *gas = world->gas;
    GasWord *row = gas_word(gas, 0, cells.y);
    EACH_WORD(cells, word) {
        for (uint64_t bits; (bits = flood_can_enter(row + word, kind) & run_bits(cells, word));) {
            const int x = word * MASK_BITS + __builtin_ctzll(bits);
            const GasRun run = run_around(world, x, cells.y, kind);
            if (!GAS_ADD(world, gas->flood, run)) return;
            EACH_WORD(run, part) {
                *(kind == FLOOD_LIQUID ? &row[part].reached : &row[part].pocket) ^=
                    run_bits(run, part);
            }
        }
    }
}

static inline void spread(World *world, GasRun run, FloodKind kind) {
    if (run.y > 0) enter(world, (GasRun){(uint16_t)(run.y - 1), run.from, run.to}, kind);
    enter(world, (GasRun){(uint16_t)(run.y + 1), run.from, run.to}, kind);
    if (world->gas->edges != EDGES_WRAP) return;
    if (run.from == 0) enter(world, one_cell(world->width - 1, run.y), kind);
    if (run.to == world->width) enter(world, one_cell(0, run.y), kind);
}

static inline void flood(World *world, GasRun cells, FloodKind kind) {
    const Gas *gas = world->gas;
    int next = gas->flood.count;
    enter(world, cells, kind);
    for (; next < gas->flood.count; next++) spread(world, gas->flood.items[next], kind);
}

__attribute__((flatten)) void flood_space(World *world, GasRun cells) {
    flood(world, cells, FLOOD_SPACE);
}

__attribute__((flatten)) void flood_pocket(World *world, GasRun cells) {
    flood(world, cells, FLOOD_POCKET);
}

// The newest run goes first, so it climbs before it spreads.
__attribute__((flatten)) bool flood_liquid(World *world, GasRun cells, RunTest *is_goal) {
    const Gas *gas = world->gas;
    int next = gas->flood.count;
    enter(world, cells, FLOOD_LIQUID);
    for (; next < gas->flood.count; next++) {
        GasRun *runs = gas->flood.items;
        const GasRun run = runs[gas->flood.count - 1];
        runs[gas->flood.count - 1] = runs[next];
        runs[next] = run;
        if (is_goal(world, run)) return true;
        spread(world, run, FLOOD_LIQUID);
    }
    return false;
}
