// Which liquid is stepped less often than every tick: burning slicks, and what seeps through pores.
#pragma once

#include "core/liquid/network.h"

// A vast sponge is cut into upright slices, which belong to so many sets in turn. Each turn levels
// two of the sets, and each pair has one.
enum { SLICE_WIDTH = 8, SLICE_SETS = 7 };

// Does this turn of a vast sponge level the slice at x?
static inline bool is_levelled(const Liquid *liquid, int x) {
    return liquid->levelled >> (unsigned)x / SLICE_WIDTH % SLICE_SETS & 1;
}

// The lanes of a word that it does.
uint64_t levelled_lanes(const Liquid *liquid, int word);

// Holds the seeping tiles whose turn it is not, and stirs those that have waited for this tick. It
// comes before the masks are made.
void turns_hold_seepage(World *world);
// Keeps a held tile awake until its turn.
void turns_wait(Liquid *liquid, int word, int band);
// Leaves out of the due tiles the slices that this turn does not level.
void turns_pass_over(const World *world);
// Takes the slicks whose turn it is not out of the due tiles.
void turns_hold_slicks(const World *world);

// Is all of it a thin sheet on fire?
bool pool_is_slick(const Pool *pool);
// Is any of it where liquid only seeps?
bool pool_seeps(const Pool *pool);
// Of such a pool: its turn closes 1 in 2 to the power of this of each gap to its level.
int pool_seep_shift(const Pool *pool);
