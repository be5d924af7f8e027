#include "core/gas/flood.h"

typedef enum { FLOOD_SPACE, FLOOD_POCKET, FLOOD_LIQUID } FloodKind;

typedef struct {
    World *world;
    FloodKind kind;
} GasFlood;

bool flood_add(World *world, CellBits cells) {
    Gas *gas = world->gas;
    // It is never cleared, so it counts only if the list agrees.
    int *place = &gas->flood_places[word_index(gas, cells.word, cells.y)];
    CellBits *listed = *place < gas->flood.count ? &gas->flood.items[*place] : NULL;
    if (listed && listed->y == cells.y && listed->word == cells.word)
        return listed->bits |= cells.bits, true;
    *place = gas->flood.count;
    return GAS_ADD(world, gas->flood, cells);
}

static inline void enter(void *context, CellBits cells) {
    World *world = ((const GasFlood *)context)->world;
    const FloodKind kind = ((const GasFlood *)context)->kind;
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

// The newest cells go first, so it climbs before it spreads.
static inline bool flood_from(World *world, Point start, FloodKind kind, CellsTest *is_goal) {
    Gas *gas = world->gas;
    gas->flood.count = gas->frontier.count = 0;
    GasFlood flood = {world, kind};
    enter(&flood, one_cell(start.x, start.y));
    while (gas->frontier.count) {
        const CellBits cells = gas->frontier.items[--gas->frontier.count];
        if (is_goal && is_goal(world, cells)) return true;
        cells_visit_around(world, cells, gas->edges == EDGES_WRAP, enter, &flood);
    }
    return false;
}

__attribute__((flatten)) void flood_space(World *world, Point start) {
    flood_from(world, start, FLOOD_SPACE, NULL);
}

__attribute__((flatten)) void flood_pocket(World *world, Point start) {
    flood_from(world, start, FLOOD_POCKET, NULL);
}

__attribute__((flatten)) bool flood_liquid(World *world, Point start, CellsTest *is_goal) {
    return flood_from(world, start, FLOOD_LIQUID, is_goal);
}
