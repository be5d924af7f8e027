// Finds connected cells on the bit masks, as runs of rows.
#pragma once

#include "core/gas/pocket.h"

typedef enum {
    FLOOD_SPACE,  // goes through what could be a pocket, and sets the bits `pocket`
    FLOOD_POCKET, // goes through a pocket, and clears those bits
    FLOOD_LIQUID, // goes through liquid and what is in it, and sets the bits `reached`
} FloodKind;

// The cells of a word that a flood could still enter. Some may lie past the world's side.
static inline uint64_t flood_can_enter(const GasWord *bits, FloodKind kind) {
    if (kind == FLOOD_POCKET) return bits->pocket;
    const uint64_t open = kind == FLOOD_SPACE ? bits->is.porous : ~(bits->is.solid | bits->reached);
    return open & ~(bits->sky | bits->pocket);
}

static inline GasRun one_cell(int x, int y) {
    return (GasRun){(uint16_t)y, (uint16_t)x, (uint16_t)(x + 1)};
}

// The cells that touch a run, as up to four runs. Returns how many.
static inline int run_neighbours(const World *world, GasRun run, GasRun neighbours[4]) {
    int count = 0;
    const int left = wrap_x(world, run.from - 1), right = wrap_x(world, run.to);
    if (run.y > 0) neighbours[count++] = (GasRun){(uint16_t)(run.y - 1), run.from, run.to};
    neighbours[count++] = (GasRun){(uint16_t)(run.y + 1), run.from, run.to};
    if (is_inside(world, left, run.y)) neighbours[count++] = one_cell(left, run.y);
    if (is_inside(world, right, run.y)) neighbours[count++] = one_cell(right, run.y);
    return count;
}

// Sets or clears the bits that say a run belongs to a pocket.
void run_set_labelled(Gas *gas, GasRun run, bool labelled);

// Adds to gas->flood each run that it can enter among some cells, and all that are joined to them.
void flood_space(World *world, GasRun cells);
void flood_pocket(World *world, GasRun cells);

typedef bool RunTest(const World *world, GasRun run);

// The same, but it stops at a run that passes a test. Returns whether it did.
bool flood_liquid(World *world, GasRun cells, RunTest *is_goal);
