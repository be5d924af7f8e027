// Speeds are rounded to whole steps by one dither that all cells share, so a block stays whole.
// Multiples of an irrational number cover the range evenly over any few ticks.
#pragma once

#include "core/world.h"

static inline int dither_y(const World *world) {
    return (int)((uint32_t)world->tick * 0x9e3779b9U >> 28);
}

static inline int dither_x(const World *world) {
    return (int)((uint32_t)world->tick * 0x6a09e667U >> 28);
}
