#include "io/film/quantizer.h"

#include <math.h>

// Some of the buckets, which are to share one colour.
typedef struct {
    ColorBucket *buckets;
    double mean[3];
    int count;
    int widest;   // the channel in which they differ most
    double error; // weighted and squared; 0 if they are alike enough
} ColorBox;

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

static int channel_of(Rgb color, int channel) {
    return (int)(color >> 8 * (2 - channel) & 0xff);
}

// A large area counts for more, but not so much more that a spark loses its colour.
static ColorBox measure(ColorBucket *buckets, int count, int tolerance) {
    double total = 0, sums[3] = {0}, squares[3] = {0};
    int least[3] = {255, 255, 255}, most[3] = {0};
    for (const ColorBucket *bucket = buckets; bucket < buckets + count; bucket++) {
        const double weight = sqrt(bucket->pixels);
        total += weight;
        for (int channel = 0; channel < 3; channel++) {
            const int value = channel_of(bucket->color, channel);
            sums[channel] += weight * value;
            squares[channel] += weight * value * value;
            least[channel] = min_int(least[channel], value);
            most[channel] = max_int(most[channel], value);
        }
    }
    ColorBox box = {.buckets = buckets, .count = count};
    double worst = 0;
    for (int channel = 0; channel < 3; channel++) {
        box.mean[channel] = sums[channel] / total;
        if (most[channel] - least[channel] <= 2 * tolerance) continue;
        const double error = squares[channel] - sums[channel] * box.mean[channel];
        box.error += error;
        if (error > worst) worst = error, box.widest = channel;
    }
    return box;
}

// Moves those below the mean to the front, and gives their number.
static int partition(const ColorBox *box) {
    int below = 0;
    for (int i = 0; i < box->count; i++) {
        const ColorBucket bucket = box->buckets[i];
        if (channel_of(bucket.color, box->widest) >= box->mean[box->widest]) continue;
        box->buckets[i] = box->buckets[below];
        box->buckets[below++] = bucket;
    }
    return below;
}

// A colour that is most of its box stays exact, so that it matches what is around it.
static Rgb color_of(const ColorBox *box) {
    int64_t total = 0;
    for (int i = 0; i < box->count; i++) total += box->buckets[i].pixels;
    for (int i = 0; i < box->count; i++)
        if (2 * (int64_t)box->buckets[i].pixels > total) return box->buckets[i].color;
    return rgb_of((int)lround(box->mean[0]), (int)lround(box->mean[1]), (int)lround(box->mean[2]));
}

// Splits the box with the most error, until all are within the tolerance or the palette is full.
void quantizer_choose(Quantizer *quantizer, int tolerance) {
    ColorBox boxes[QUANTIZER_COLORS];
    int count = 1;
    if (quantizer->used_count)
        boxes[count++] = measure(quantizer->used, quantizer->used_count, tolerance);
    while (count > 1 && count < QUANTIZER_COLORS) {
        ColorBox *worst = &boxes[1];
        for (int i = 2; i < count; i++)
            if (boxes[i].error > worst->error) worst = &boxes[i];
        if (worst->error <= 0) break;
        const int below = partition(worst);
        boxes[count++] = measure(worst->buckets + below, worst->count - below, tolerance);
        *worst = measure(worst->buckets, below, tolerance);
    }
    for (int index = 1; index < count; index++) {
        quantizer->palette[index] = color_of(&boxes[index]);
        for (int i = 0; i < boxes[index].count; i++) {
            const int bucket = quantizer_bucket(boxes[index].buckets[i].color);
            quantizer->index[bucket] = (uint8_t)index;
            quantizer->place[bucket] = 0;
        }
    }
    quantizer->colors = count;
    quantizer->used_count = 0;
}
