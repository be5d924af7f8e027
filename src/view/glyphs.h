// A character is twice as tall as it is wide, so it shows two dots: as ASCII, or as half blocks.
#pragma once

#include "view/inks.h"

#include <string.h>

Tile tile_work_out(Inks *inks, Dot upper, Dot lower);

// The same, from memory: a picture has few different pairs of dots.
static inline Tile tile_for(Inks *inks, Dot upper, Dot lower) {
    uint64_t dots;
    _Static_assert(sizeof dots == 2 * sizeof(Dot), "a pair of dots is its own key");
    memcpy(&dots, (Dot[]){upper, lower}, sizeof dots);
    if (!dots) return BLANK_TILE;
    Recent *recent = &inks->recent[dots * 0x9e3779b97f4a7c15U >> (64 - RECENT_BITS)];
    if (recent->dots != dots) *recent = (Recent){dots, tile_work_out(inks, upper, lower)};
    return recent->tile;
}
