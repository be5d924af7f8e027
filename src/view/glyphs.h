// A character is twice as tall as it is wide, so it shows two dots: as ASCII, or as half blocks.
#pragma once

#include "view/color_cache.h"

#include <string.h>

Tile tile_compute(ColorCache *colors, Dot upper, Dot lower);

// The same, cached: a picture has few different pairs of dots.
static inline Tile tile_for(ColorCache *colors, Dot upper, Dot lower) {
    uint64_t dots;
    _Static_assert(sizeof dots == 2 * sizeof(Dot), "a pair of dots is its own key");
    memcpy(&dots, (Dot[]){upper, lower}, sizeof dots);
    if (!dots) return BLANK_TILE;
    CachedTile *recent = &colors->recent[dots * 0x9e3779b97f4a7c15U >> (64 - TILE_CACHE_BITS)];
    if (recent->dots != dots) *recent = (CachedTile){dots, tile_compute(colors, upper, lower)};
    return recent->tile;
}
