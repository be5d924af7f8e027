#include "io/film/quantizer.h"

// An error shows in a flat area, but hardly at the soft edge of a letter.
enum { FLAT_RUN = 4, EDGE_TOLERANCE = 3 };

void quantizer_count(Quantizer *quantizer, Rgb color, int pixels) {
    int *place = &quantizer->place[quantizer_bucket(color)];
    if (!*place) {
        quantizer->used[quantizer->used_count] = (ColorBucket){0};
        *place = ++quantizer->used_count;
    }
    ColorBucket *bucket = &quantizer->used[*place - 1];
    bucket->pixels += pixels;
    if (pixels > bucket->longest) *bucket = (ColorBucket){color, pixels, bucket->pixels};
}

static int commonest_first(const void *one, const void *other) {
    const ColorBucket *a = one, *b = other;
    return a->pixels != b->pixels ? b->pixels - a->pixels : (int)a->color - (int)b->color;
}

static bool try_tolerance(Quantizer *quantizer, int tolerance) {
    quantizer->colors = 1;
    for (int i = 0; i < quantizer->used_count; i++) {
        const ColorBucket *bucket = &quantizer->used[i];
        const int allowed = tolerance * (bucket->longest < FLAT_RUN ? EDGE_TOLERANCE : 1);
        int index = 1;
        while (index < quantizer->colors &&
               !rgb_within(bucket->color, quantizer->palette[index], allowed))
            index++;
        if (index == QUANTIZER_COLORS) return false;
        if (index == quantizer->colors) quantizer->palette[quantizer->colors++] = bucket->color;
        quantizer->index[quantizer_bucket(bucket->color)] = (uint8_t)index;
    }
    return true;
}

void quantizer_choose(Quantizer *quantizer, int tolerance) {
    qsort(quantizer->used, (size_t)quantizer->used_count, sizeof(ColorBucket), commonest_first);
    while (!try_tolerance(quantizer, tolerance)) tolerance += 1 + tolerance / 3;
    while (quantizer->used_count)
        quantizer->place[quantizer_bucket(quantizer->used[--quantizer->used_count].color)] = 0;
}
