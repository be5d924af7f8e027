// Turns the two dots of a character into a tile, in what the terminal can show.
#pragma once

#include "app/game.h"
#include "view/look.h"
#include "view/shade.h"

// The colours of one tone of one material.
typedef struct {
    Color fore, back; // of its glyph, and behind that where it fills the character
    Color block;
    uint8_t style;
    bool known;
} Swatch;

// All zeros is ready for inks_prepare.
typedef struct {
    Look look;
    Lens lens;
    bool blocks;
    Materials materials;
    Swatch swatches[MAX_KINDS + 1][TONE_COUNT]; // each worked out when first needed
} Inks;

// True if tiles made before may now come out otherwise.
bool inks_prepare(Inks *inks, const Materials *materials, Look look, Glyphs glyphs, Lens lens);
Swatch inks_swatch(Inks *inks, Kind kind, Tone tone);
Tile inks_tile(Inks *inks, Dot upper, Dot lower);
// A character full of a material, as its sample in a panel.
Tile inks_sample(Inks *inks, Kind kind, Tone tone);
