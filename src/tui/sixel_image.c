#include "tui/sixel_image.h"

#include "core/scree.h"

#undef PACKAGE_VERSION // sixel.h defines its own
#include <sixel.h>
#include <stdlib.h>
#include <string.h>

// More colours would cost more in bytes than they show, in so small an image.
enum { MOST_COLORS = 128, CACHE_SIZE = 1024, FIRST_TOLERANCE = 3 };

typedef struct {
    int count;
    uint8_t channels[MOST_COLORS][3];
} SixelPalette;

// The entry that is nearest, and within the tolerance in each channel; or else a new one. -1 if
// that would make more than `most`.
static int find_color(SixelPalette *palette, Rgb rgb, int tolerance, int most) {
    const uint8_t wanted[3] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
    int best = -1;
    for (int i = 0; i < palette->count; i++) {
        const uint8_t *its = palette->channels[i];
        const int apart = max_int(abs(its[0] - wanted[0]),
                                  max_int(abs(its[1] - wanted[1]), abs(its[2] - wanted[2])));
        if (apart < tolerance) best = i, tolerance = apart;
    }
    if (best >= 0 || palette->count == most) return best;
    memcpy(palette->channels[palette->count], wanted, sizeof wanted);
    return palette->count++;
}

// Libsixel's own quantiser takes milliseconds, and would shift flat colours from frame to frame.
static bool quantize(const PixelBlock *block, int tolerance, int most, SixelPalette *palette,
                     uint8_t *indexes) {
    uint32_t cache[CACHE_SIZE]; // an Rgb, under its index; no index has the top bit
    memset(cache, 0xff, sizeof cache);
    palette->count = 0;
    for (int i = 0; i < block->width * block->height; i++) {
        const Rgb rgb = block->pixels[i];
        uint32_t *cached = &cache[rgb * 2654435761U >> 22];
        if ((*cached & 0x80ffffff) != rgb) {
            const int index = find_color(palette, rgb, tolerance, most);
            if (index < 0) return false;
            *cached = (uint32_t)index << 24 | rgb;
        }
        indexes[i] = (uint8_t)(*cached >> 24);
    }
    return true;
}

// Moves each entry to the mean of its pixels, or else images would not match at their seams.
static void center_colors(const PixelBlock *block, const uint8_t *indexes, SixelPalette *palette) {
    enum { STRIDE = 7 }; // a sample is enough
    uint32_t sums[MOST_COLORS][3] = {0}, counts[MOST_COLORS] = {0};
    for (int i = 0; i < block->width * block->height; i += STRIDE) {
        for (int channel = 0; channel < 3; channel++)
            sums[indexes[i]][channel] += block->pixels[i] >> (16 - 8 * channel) & 0xff;
        counts[indexes[i]]++;
    }
    for (int i = 0; i < palette->count; i++)
        for (int channel = 0; counts[i] && channel < 3; channel++)
            palette->channels[i][channel] =
                (uint8_t)((sums[i][channel] + counts[i] / 2) / counts[i]);
}

static int add_bytes(char *bytes, int size, void *out) {
    buffer_add(out, bytes, (size_t)size);
    return size;
}

static bool encode(const PixelBlock *block, SixelPalette *palette, uint8_t *indexes, Buffer *out) {
    sixel_output_t *output = NULL;
    sixel_dither_t *dither = NULL;
    // Libsixel takes a palette of two for a bitmap, and leaves one of them out.
    bool done = SIXEL_SUCCEEDED(sixel_output_new(&output, add_bytes, out, NULL)) &&
                SIXEL_SUCCEEDED(sixel_dither_new(&dither, max_int(palette->count, 3), NULL));
    if (done) {
        sixel_dither_set_palette(dither, palette->channels[0]);
        sixel_dither_set_pixelformat(dither, SIXEL_PIXELFORMAT_PAL8);
        done =
            SIXEL_SUCCEEDED(sixel_encode(indexes, block->width, block->height, 1, dither, output));
    }
    if (dither) sixel_dither_unref(dither);
    if (output) sixel_output_unref(output);
    return done;
}

void sixel_image_write(const PixelBlock *block, int colors, Buffer *out) {
    uint8_t *indexes = malloc((size_t)block->width * (size_t)block->height);
    SixelPalette palette = {0};
    const int most = clamp_int(colors, 3, MOST_COLORS);
    for (int tolerance = FIRST_TOLERANCE;
         indexes && !quantize(block, tolerance, most, &palette, indexes);)
        tolerance += tolerance / 2;
    if (indexes) center_colors(block, indexes, &palette);
    out->failed |= !indexes || !encode(block, &palette, indexes, out);
    free(indexes);
}
