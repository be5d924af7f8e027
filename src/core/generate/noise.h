// Smooth noise in integers, the same on every machine.
#pragma once

#include "core/world.h"

enum { NOISE_ONE = 1024 }; // values lie between plus and minus this

typedef struct {
    uint32_t seed;
    int period_x, period_y; // the size of its largest features
    int octaves;            // each has half the size and strength of the last
} Noise;

static inline uint32_t noise_hash(uint32_t seed, int x, int y) {
    return scramble(seed ^ scramble((uint32_t)y << 16 ^ (uint32_t)x));
}

// One value, along a line up the left edge.
int noise_at(Noise noise, int y);
// Fills `width` values of a row.
void noise_row(Noise noise, int y, int width, int *values);
