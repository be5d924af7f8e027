// A vast sponge of fine solids traps no gas: its spaces count as open air. They would make tens of
// thousands of pockets, to be found again in each tick. This follows from the solids alone.
#pragma once

#include "core/gas/pocket.h"

// How many faces a tile gains if the solids of one of its words become these.
int sponge_faces_gained(const World *world, int word, int y, uint64_t solid);
void sponge_add_faces(World *world, int word, int y, int faces);
// Decides which tiles are sponge, and notes in gas->rows the words of those that have changed.
// Returns whether any has.
bool sponges_update(World *world);

static inline SpongeTile *sponge_tile(const Gas *gas, int word, int y) {
    return gas->tiles + y / SPONGE_ROWS * gas->words + word;
}

static inline bool is_sponge(const Gas *gas, int word, int y) {
    return gas->has_sponge && sponge_tile(gas, word, y)->is_sponge;
}
