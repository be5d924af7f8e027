// Which liquid is stepped less often than every tick: burning slicks, and what seeps through pores.
#pragma once

#include "core/liquid/network.h"

// Holds the seeping tiles whose turn it is not, and stirs those that have waited for this tick. It
// comes before the masks are made.
void turns_hold_seepage(World *world);
// Keeps a held tile awake until its turn.
void turns_wait(Liquid *liquid, int word, int band);
// Takes the slicks whose turn it is not out of the due tiles.
void turns_hold_slicks(const World *world);

// Is all of it a thin sheet on fire?
bool pool_is_slick(const Pool *pool);
// Is any of it where liquid only seeps?
bool pool_seeps(const Pool *pool);
