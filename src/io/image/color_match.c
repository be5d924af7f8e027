#include "io/image/color_match.h"

#include <limits.h>

enum {
    HALF_OPAQUE = 0x80,
    COLORS = 1 << 24,
    CANDIDATE_BLOCK = 32,
    MAX_CANDIDATES = (MAX_KINDS + 1) * SHADES
};

// The colours to match, laid out in whole blocks so that the compiler compares many at once. Those
// past the count are black air.
typedef struct {
    float red[MAX_CANDIDATES], green[MAX_CANDIDATES], blue[MAX_CANDIDATES];
    int kind[MAX_CANDIDATES];
    int count;
} Candidates;

struct ColorMatcher {
    Candidates candidates;
    uint8_t known[COLORS]; // for each colour, 1 more than its kind, or 0 until it is met
};

static void candidates_add(Candidates *candidates, Kind kind, uint32_t color) {
    const int i = candidates->count++;
    candidates->red[i] = (float)(color >> 16);
    candidates->green[i] = (float)(color >> 8 & 0xff);
    candidates->blue[i] = (float)(color & 0xff);
    candidates->kind[i] = kind;
}

static void candidates_list(Candidates *candidates, const Materials *materials) {
    for (int kind = KIND_AIR + 1; kind < materials->count; kind++)
        for (int shade = 0; shade < SHADES && !materials->of[kind].hidden; shade++)
            candidates_add(candidates, (Kind)kind, materials->of[kind].colors[shade]);
    candidates_add(candidates, KIND_AIR, 0x000000);
}

// The channels are weighted roughly as the eye weighs them. Floats hold these sums exactly, and
// with the kind in the low byte, the least key is the answer.
static Kind nearest_kind(const Candidates *candidates, Pixel pixel) {
    int least = INT_MAX;
    for (int block = 0; block < candidates->count; block += CANDIDATE_BLOCK)
        for (int i = 0; i < CANDIDATE_BLOCK; i++) {
            const float red = candidates->red[block + i] - (float)pixel.red;
            const float green = candidates->green[block + i] - (float)pixel.green;
            const float blue = candidates->blue[block + i] - (float)pixel.blue;
            const int distance = (int)(2 * red * red + 4 * green * green + 3 * blue * blue);
            least = min_int(least, distance << 8 | candidates->kind[block + i]);
        }
    return (Kind)least;
}

static uint8_t *known_of(ColorMatcher *matcher, Pixel pixel) {
    return &matcher->known[pixel.red << 16 | pixel.green << 8 | pixel.blue];
}

ColorMatcher *color_matcher_new(const Materials *materials) {
    ColorMatcher *matcher = calloc(1, sizeof *matcher);
    if (matcher) candidates_list(&matcher->candidates, materials);
    return matcher;
}

void color_matcher_assign(ColorMatcher *matcher, Pixel pixel, Kind kind) {
    *known_of(matcher, pixel) = kind + 1;
}

Kind color_match(ColorMatcher *matcher, Pixel pixel) {
    if (pixel.alpha < HALF_OPAQUE) return KIND_AIR;
    uint8_t *known = known_of(matcher, pixel);
    if (!*known) *known = nearest_kind(&matcher->candidates, pixel) + 1;
    return *known - 1;
}
