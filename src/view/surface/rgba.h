// Colours as vectors, for mixing. Channels run from 0 to 1, and may pass 1 on the way.
#pragma once

#include "core/scree.h"
#include "io/rgb.h"

typedef float Rgba __attribute__((vector_size(16)));

enum { ALPHA = 3 };

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

// Rounded, from 0 to 1.
static inline float in_steps(float value, int steps) {
    return (float)(int)(min_float(value, 1) * (float)steps + 0.5F) / (float)steps;
}

// With no alpha.
static inline Rgba rgba_of(Rgb rgb) {
    return (Rgba){(float)(rgb >> 16 & 0xff), (float)(rgb >> 8 & 0xff), (float)(rgb & 0xff)} *
           (1 / 255.0F);
}

// No channel may be negative.
static inline Rgb rgba_pack(Rgba color) {
    typedef int Bytes __attribute__((vector_size(16)));
    Bytes bytes = __builtin_convertvector(color * 255 + 0.5F, Bytes);
    bytes = (bytes | (bytes > 255)) & 255;
    return rgb_of(bytes[0], bytes[1], bytes[2]);
}

static inline Rgba rgba_mix(Rgba from, Rgba to, float part) {
    return from + (to - from) * part;
}

// The largest of red, green and blue.
static inline float rgba_peak(Rgba color) {
    return max_float(color[0], max_float(color[1], color[2]));
}
