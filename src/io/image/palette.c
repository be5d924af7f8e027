#include "io/image/palette.h"

#include <limits.h>

enum {
    HALF_OPAQUE = 0x80,
    COLORS = 1 << 24,
    SWATCH_BLOCK = 32,
    MAX_SWATCHES = (MAX_KINDS + 1) * SHADES
};

// The colours to match, laid out in whole blocks so that the compiler compares many at once. Those
// past the count are black air.
typedef struct {
    float red[MAX_SWATCHES], green[MAX_SWATCHES], blue[MAX_SWATCHES];
    int kind[MAX_SWATCHES];
    int count;
} Swatches;

struct Palette {
    Swatches swatches;
    uint8_t known[COLORS]; // for each colour, 1 more than its kind, or 0 until it is met
};

static void swatches_add(Swatches *swatches, Kind kind, uint32_t color) {
    const int i = swatches->count++;
    swatches->red[i] = (float)(color >> 16);
    swatches->green[i] = (float)(color >> 8 & 0xff);
    swatches->blue[i] = (float)(color & 0xff);
    swatches->kind[i] = kind;
}

static void swatches_list(Swatches *swatches, const Materials *materials) {
    for (int kind = KIND_AIR + 1; kind < materials->count; kind++)
        for (int shade = 0; shade < SHADES && !materials->of[kind].hidden; shade++)
            swatches_add(swatches, (Kind)kind, materials->of[kind].colors[shade]);
    swatches_add(swatches, KIND_AIR, 0x000000);
}

// The channels are weighted roughly as the eye weighs them. Floats hold these sums exactly, and
// with the kind in the low byte, the least key is the answer.
static Kind nearest_kind(const Swatches *swatches, Pixel pixel) {
    int least = INT_MAX;
    for (int block = 0; block < swatches->count; block += SWATCH_BLOCK)
        for (int i = 0; i < SWATCH_BLOCK; i++) {
            const float red = swatches->red[block + i] - (float)pixel.red;
            const float green = swatches->green[block + i] - (float)pixel.green;
            const float blue = swatches->blue[block + i] - (float)pixel.blue;
            const int distance = (int)(2 * red * red + 4 * green * green + 3 * blue * blue);
            least = min_int(least, distance << 8 | swatches->kind[block + i]);
        }
    return (Kind)least;
}

static uint8_t *known_of(Palette *palette, Pixel pixel) {
    return &palette->known[pixel.red << 16 | pixel.green << 8 | pixel.blue];
}

Palette *palette_new(const Materials *materials) {
    Palette *palette = calloc(1, sizeof *palette);
    if (palette) swatches_list(&palette->swatches, materials);
    return palette;
}

void palette_teach(Palette *palette, Pixel pixel, Kind kind) {
    *known_of(palette, pixel) = kind + 1;
}

Kind palette_match(Palette *palette, Pixel pixel) {
    if (pixel.alpha < HALF_OPAQUE) return KIND_AIR;
    uint8_t *known = known_of(palette, pixel);
    if (!*known) *known = nearest_kind(&palette->swatches, pixel) + 1;
    return *known - 1;
}
