// The palette colours that can stand for one colour in more or less light. The nearest colour alone
// would turn brown to olive or red in shadow, and could make a deeper liquid the brighter.
#pragma once

#include "io/rgb.h"

enum { RAMP_LENGTH = 12 };

// From the lightest to the darkest, with repeats.
typedef struct {
    Rgb colors[RAMP_LENGTH];
} PaletteRamp;

// Passes through three colours, such as those of a liquid, and on into shadow.
PaletteRamp ramp_through(Rgb light, Rgb middle, Rgb dark);
// The one that is nearest in brightness.
Rgb ramp_match(const PaletteRamp *ramp, Rgb rgb);
