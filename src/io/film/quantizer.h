// Chooses the few colours of one GIF frame, from those that it should have.
#pragma once

#include "core/scree.h"
#include "io/rgb.h"

#include <stdlib.h>

enum { QUANTIZER_COLORS = 256, QUANTIZER_BUCKETS = 1 << 18 };

typedef struct {
    Rgb color; // of the longest run in the bucket
    int longest;
    int pixels;
} ColorBucket;

// All zeros is ready for use. It is large: keep it on the heap.
typedef struct {
    Rgb palette[QUANTIZER_COLORS]; // the first is kept for the pixels that are left as they were
    int colors;
    ColorBucket used[QUANTIZER_BUCKETS];
    int used_count;
    int place[QUANTIZER_BUCKETS]; // while counting, 1 more than a bucket's place in `used`
    uint8_t index[QUANTIZER_BUCKETS];
} Quantizer;

// Does each channel differ by no more than that?
static inline bool rgb_within(Rgb a, Rgb b, int tolerance) {
    return abs((int)(a >> 16) - (int)(b >> 16)) <= tolerance &&
           abs((int)(a >> 8 & 0xff) - (int)(b >> 8 & 0xff)) <= tolerance &&
           abs((int)(a & 0xff) - (int)(b & 0xff)) <= tolerance;
}

// The top six bits of each channel.
static inline int quantizer_bucket(Rgb color) {
    return (int)((color >> 6 & 0x3f000) | (color >> 4 & 0xfc0) | (color >> 2 & 0x3f));
}

void quantizer_count(Quantizer *quantizer, Rgb color, int pixels);
// Makes the palette for all that was counted, and starts a new count. Colours within the tolerance
// share an entry, and so do others if there are too many.
void quantizer_choose(Quantizer *quantizer, int tolerance);

// Of a colour that was counted.
static inline uint8_t quantizer_index(const Quantizer *quantizer, Rgb color) {
    return quantizer->index[quantizer_bucket(color)];
}
