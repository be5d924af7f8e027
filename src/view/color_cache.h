// The colours of each tone of each material, among those that the terminal can show.
#pragma once

#include "player/player.h"
#include "view/display.h"
#include "view/shade.h"

// The colours of one tone of one material.
typedef struct {
    Color fore, back; // of its glyph, and behind that where it fills the character
    Color inlay;      // of its glyph, on that background
    Color block;
    uint8_t style;
    bool known;
} ToneColors;

enum { TILE_CACHE_BITS = 11 };

// The tile for a pair of dots.
typedef struct {
    uint64_t dots;
    Tile tile;
} CachedTile;

// All zeros is ready for color_cache_prepare.
typedef struct {
    Display display;
    Lens lens;
    bool blocks;
    Materials materials;
    ToneColors tones[MAX_KINDS + 1][TONE_COUNT]; // each worked out when first needed
    CachedTile recent[1 << TILE_CACHE_BITS];     // by a hash of the dots
} ColorCache;

// True if tiles made before may now come out otherwise.
bool color_cache_prepare(ColorCache *colors, const Materials *materials, Display display,
                         Glyphs glyphs, Lens lens);
ToneColors color_cache_get(ColorCache *colors, Kind kind, Tone tone);
