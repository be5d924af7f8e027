// Finds connected cells on the bit masks, as runs of rows.
#pragma once

#include "core/gas/pocket.h"

typedef enum {
    FLOOD_SPACE,  // goes through what could be a pocket, and sets the bits `pocket`
    FLOOD_LIQUID, // goes through liquid and what is in it, and sets the bits `reached`
} FloodKind;

// The cells of a word that a flood could still enter. Some may lie past the world's side.
static inline uint64_t flood_can_enter(const GasWord *bits, FloodKind kind) {
    const uint64_t open = kind == FLOOD_SPACE ? bits->is.porous : ~(bits->is.solid | bits->reached);
    return open & ~(bits->sky | bits->pocket);
}

static inline GasRun one_cell(int x, int y) {
    return (GasRun){(uint16_t)y, (uint16_t)x, (uint16_t)(x + 1)};
}

// The cells that touch a run, as up to four runs. Returns how many.
int run_neighbours(const World *world, GasRun run, GasRun neighbours[4]);
// Sets or clears the bits that say a run belongs to a pocket.
void run_set_labelled(Gas *gas, GasRun run, bool labelled);

// Adds to gas->flood each run that it can enter among some cells, and all that are joined to them.
void flood_space(World *world, GasRun cells);
void flood_liquid(World *world, GasRun cells);
