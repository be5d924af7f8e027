// The colours of each tone of each material, among those that the terminal can show.
#pragma once

#include "app/game.h"
#include "view/look.h"
#include "view/shade.h"

// The colours of one tone of one material.
typedef struct {
    Color fore, back; // of its glyph, and behind that where it fills the character
    Color inlay;      // of its glyph, on that background
    Color block;
    uint8_t style;
    bool known;
} Swatch;

enum { RECENT_BITS = 11 };

// The tile that a pair of dots came to.
typedef struct {
    uint64_t dots;
    Tile tile;
} Recent;

// All zeros is ready for inks_prepare.
typedef struct {
    Look look;
    Lens lens;
    bool blocks;
    Materials materials;
    Swatch swatches[MAX_KINDS + 1][TONE_COUNT]; // each worked out when first needed
    Recent recent[1 << RECENT_BITS];            // by a hash of the dots
} Inks;

// True if tiles made before may now come out otherwise.
bool inks_prepare(Inks *inks, const Materials *materials, Look look, Glyphs glyphs, Lens lens);
Swatch inks_swatch(Inks *inks, Kind kind, Tone tone);
