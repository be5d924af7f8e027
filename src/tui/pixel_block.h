// A rectangle of the screen's pixels.
#pragma once

#include "io/rgb.h"

typedef struct {
    int width, height;
    const Rgb *pixels; // top row first
} PixelBlock;
