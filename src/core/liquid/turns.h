// Which liquid is stepped less often than every tick: burning slicks, and what seeps through pores.
#pragma once

#include "core/liquid/network.h"

// Takes the due tiles whose turn it is not out of this tick.
void turns_deal(World *world);

// Is all of it a thin sheet on fire?
bool pool_is_slick(const Pool *pool);
// Is any of it among too many small obstacles to flow?
bool pool_seeps(const Pool *pool);
