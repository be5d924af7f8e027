// Which liquid is stepped less often than every tick: burning slicks, and what seeps through pores.
#pragma once

#include "core/liquid/network.h"

// A turn of a vast sponge levels only two of so many groups of words, and each pair has one.
enum { WORD_GROUPS = 7 };

static inline bool is_levelled(const Liquid *liquid, int word) {
    return liquid->levelled >> word % WORD_GROUPS & 1;
}

// Holds the seeping tiles whose turn it is not, and stirs those that have waited for this tick. It
// comes before the masks are made.
void turns_hold_seepage(World *world);
// Keeps a held tile awake until its turn.
void turns_wait(Liquid *liquid, int word, int band);
// Takes the sponge that this turn does not level out of the due tiles.
void turns_pass_over(const World *world);
// Takes the slicks whose turn it is not out of the due tiles.
void turns_hold_slicks(const World *world);

// Is all of it a thin sheet on fire?
bool pool_is_slick(const Pool *pool);
// Is any of it where liquid only seeps?
bool pool_seeps(const Pool *pool);
