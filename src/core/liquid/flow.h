// The parts of one pool's tick. step.c puts them together.
#pragma once

#include "core/liquid/network.h"

// Carries each face's speed downstream, and slows it by `drag`, in 65536ths a tick.
void flow_advect(const Pool *pool, int drag);
// Speeds up each face by the difference of head across it. It is `loaded` if gas or another liquid
// presses on any of it. False if memory ran out.
bool pressure_solve(const Pool *pool, bool loaded);
// Sets each column's change from the speeds.
void flow_transport(const Pool *pool);
// Sets each column's change so as to close part of its gap to the mean head: 1 in 2 to the `shift`.
void settle_plan(const Pool *pool, int shift);
// The same for a pool that may be far from level, and whose outlets may be at any height.
void seep_plan(const Pool *pool, int shift);

// Makes the changes in the cells, as far as they balance. Returns the amount that moved.
int64_t transfer_apply(const Pool *pool);
// Moves whole cells to where gas or a ceiling lets no part-full one in.
void exchange_with_gas(const Pool *pool);
void exchange_layers(const Pool *pool);

// Lifts grains off the bed, and carries them along. They move after every pool has had its turn.
void sediment_plan(const Pool *pool);
void sediment_apply(NetworkPart *part);
// Whitens fast liquid, and throws some where it is stopped.
void spray_throw(const Pool *pool);
