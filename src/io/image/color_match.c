#include "io/image/color_match.h"

#include <limits.h>
#include <stdlib.h>

enum { HALF_OPAQUE = 0x80, COLORS = 1 << 24, ROUGH_COLORS = 1 << 18 };

// Black, and the tints that a dark background or the sky may have.
static const Rgb air_colors[] = {BLACK,    0x141414, 0x000030, 0x0b122c, 0x1c2b4d, 0x2e446e,
                                 0x280000, 0x001800, 0x200028, 0x20180c, 0x001c20};

enum { AIR_COLORS = sizeof air_colors / sizeof *air_colors };

typedef struct {
    RgbTraits traits;
    Kind kind;
    bool takes_grey;
} MatchCandidate;

// Each table holds 1 more than a colour's kind, or 0 until that is known.
struct ColorMatcher {
    MatchCandidate candidates[MAX_KINDS * SHADES + AIR_COLORS];
    int count;
    uint8_t exact[COLORS];
    uint8_t rough[ROUGH_COLORS]; // by six bits of each channel, which bounds the work on a photo
};

void color_matcher_assign(ColorMatcher *matcher, Rgb rgb, Kind kind) {
    matcher->exact[rgb] = kind + 1;
}

static void add_exact(ColorMatcher *matcher, Rgb rgb, Kind kind) {
    if (!matcher->exact[rgb]) color_matcher_assign(matcher, rgb, kind);
}

static void add_candidate(ColorMatcher *matcher, Rgb rgb, Kind kind, bool takes_grey) {
    matcher->candidates[matcher->count++] = (MatchCandidate){rgb_traits(rgb), kind, takes_grey};
    add_exact(matcher, rgb, kind);
}

// A picture made of smoke, rockets or mites would soon be gone.
static bool needs_exact_color(const Material *material) {
    return material->phase == PHASE_GAS ||
           (material->phase == PHASE_POWDER && material->behaviour_count);
}

// Grey is the colour of any sketch or logo, and does not ask for mercury, a hinge or gunpowder.
static bool is_plain_matter(const Material *material) {
    return material->phase != PHASE_LIQUID && !material->behaviour_count && !material->blast &&
           !material->structure && !material->machine;
}

static void add_material(ColorMatcher *matcher, const Material *material, Kind kind) {
    for (int shade = 0; shade < SHADES; shade++)
        if (needs_exact_color(material))
            add_exact(matcher, material->colors[shade], kind);
        else
            add_candidate(matcher, material->colors[shade], kind, is_plain_matter(material));
}

// All that is a hero's red would shrink to one figure, and all that is a spark's white be gone in a
// moment. A picture that scree wrote names those itself.
static bool is_matched(const Material *material) {
    return !material->hidden && !material->hero && material->machine != MACHINE_SPARK;
}

ColorMatcher *color_matcher_new(const Materials *materials) {
    ColorMatcher *matcher = calloc(1, sizeof *matcher);
    if (!matcher) return NULL;
    add_candidate(matcher, BLACK, KIND_AIR, true);
    for (int kind = KIND_AIR + 1; kind < materials->count; kind++)
        if (is_matched(&materials->of[kind]))
            add_material(matcher, &materials->of[kind], (Kind)kind);
    for (int i = 1; i < AIR_COLORS; i++) add_candidate(matcher, air_colors[i], KIND_AIR, true);
    return matcher;
}

static Kind nearest_kind(const ColorMatcher *matcher, Rgb rgb) {
    const RgbTraits traits = rgb_traits(rgb);
    int least = INT_MAX;
    Kind nearest = KIND_AIR;
    for (int i = 0; i < matcher->count; i++) {
        if (!traits.colorful && !matcher->candidates[i].takes_grey) continue;
        const int distance = rgb_traits_distance(&traits, &matcher->candidates[i].traits);
        if (distance < least) least = distance, nearest = matcher->candidates[i].kind;
    }
    return nearest;
}

Kind color_match(ColorMatcher *matcher, Pixel pixel) {
    if (pixel.alpha < HALF_OPAQUE) return KIND_AIR;
    const Rgb rgb = pixel_rgb(pixel);
    if (matcher->exact[rgb]) return matcher->exact[rgb] - 1;
    uint8_t *rough =
        &matcher->rough[pixel.red >> 2 << 12 | pixel.green >> 2 << 6 | pixel.blue >> 2];
    if (!*rough) *rough = nearest_kind(matcher, (rgb & 0xfcfcfc) | 0x020202) + 1;
    return *rough - 1;
}
