// Which material a pixel looks like.
#pragma once

#include "core/scree.h"
#include "io/rgb.h"

typedef struct {
    uint8_t red, green, blue, alpha;
} Pixel;

static inline Rgb pixel_rgb(Pixel pixel) {
    return rgb_of(pixel.red, pixel.green, pixel.blue);
}

typedef struct ColorMatcher ColorMatcher;

// NULL if memory ran out. End it with free.
ColorMatcher *color_matcher_new(const Materials *materials);
// Makes exactly this colour stand for a material.
void color_matcher_assign(ColorMatcher *matcher, Rgb rgb, Kind kind);
// Very dark and clear pixels are air.
Kind color_match(ColorMatcher *matcher, Pixel pixel);
