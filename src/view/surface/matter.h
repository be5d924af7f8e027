// The colour of a lit dot of matter, from its tone, its depth and its neighbours.
#pragma once

#include "view/surface/tones.h"

typedef struct {
    const Tones *tones;
    const Dot *dot; // in its grid
    int stride;
    float depth; // from 0 to 1
    Rgba behind, illumination;
    bool near_wet; // if not, its neighbours need not be searched for water
} LitDot;

Rgb matter_rgb(const LitDot *at);
// The same, among the palette's colours. A strong `glow` may change its hue.
Rgb matter_palette_rgb(const LitDot *at, float glow);
// The nearest to `rgb` among the palette's colours for a dot's material.
Rgb matter_in_palette(const Tones *tones, Dot dot, Rgb rgb);
