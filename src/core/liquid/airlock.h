// Where liquid meets trapped gas other than at a level surface. Gas bubbles in through any opening
// that the liquid is not gushing out of, but a hole of one cell holds unless the gas is forced in.
#pragma once

#include "core/liquid/network.h"

// The lowest head at which a pool meets the open air.
int pool_lowest_open_head(const Pool *pool);
// Does a hole of one cell, at this face, keep the gas beyond it out of a column?
bool hole_holds(const Pool *pool, const Column *column, const FlowFace *face, const Column *beyond);

// Lets bubbles in at a pool's sides, and plugs the holes in its floor that hold.
void pool_meet_gas(const Pool *pool);
// A plugged cell counts as a solid while things fall, so it stays without being kept awake.
void plugs_set(World *world, bool solid);
