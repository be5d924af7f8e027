// Which material a pixel looks like.
#pragma once

#include "core/scree.h"

typedef struct {
    uint8_t red, green, blue, alpha;
} Pixel;

typedef struct Palette Palette;

// NULL if memory ran out. End it with free.
Palette *palette_new(const Materials *materials);
// Makes exactly this colour stand for a material.
void palette_teach(Palette *palette, Pixel pixel, Kind kind);
// Black and clear pixels are air.
Kind palette_match(Palette *palette, Pixel pixel);
