// Which material a pixel looks like.
#pragma once

#include "core/scree.h"

typedef struct {
    uint8_t red, green, blue, alpha;
} Pixel;

typedef struct ColorMatcher ColorMatcher;

// NULL if memory ran out. End it with free.
ColorMatcher *color_matcher_new(const Materials *materials);
// Makes exactly this colour stand for a material.
void color_matcher_assign(ColorMatcher *matcher, Pixel pixel, Kind kind);
// Black and clear pixels are air.
Kind color_match(ColorMatcher *matcher, Pixel pixel);
