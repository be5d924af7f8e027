// A rectangle of the screen's pixels.
#pragma once

#include "io/rgb.h"

enum { PIXEL_CLEAR = 1 << 24 };

typedef struct {
    int width, height;
    const Rgb *pixels; // top row first
    bool has_holes;    // some are PIXEL_CLEAR
} PixelBlock;
