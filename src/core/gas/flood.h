// Finds connected cells on the bit masks, a word at a time.
#pragma once

#include "core/gas/pocket.h"

// What a flood could still enter, of space that could be a pocket, and of liquid with all that is
// in it.
static inline uint64_t new_space_in(const GasWord *bits) {
    return bits->is.porous & ~(bits->sky | bits->pocket);
}

static inline uint64_t new_liquid_in(const GasWord *bits) {
    return ~(bits->is.solid | bits->reached | bits->sky | bits->pocket);
}

// Adds cells to gas->flood, which lists each word once. False if memory ran out.
bool flood_add(World *world, CellBits cells);

// Each of these lists in gas->flood all that is joined to a cell. This one sets the bits `pocket`.
void flood_space(World *world, Point start);
// This one goes through a pocket, and clears them.
void flood_pocket(World *world, Point start);

typedef bool CellsTest(const World *world, CellBits cells);

// This one sets the bits `reached`, and stops at cells that pass a test. Returns whether it did.
bool flood_liquid(World *world, Point start, CellsTest *is_goal);
