// True colours, and how they compare to the eye.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Rgb; // 0xRRGGBB

#define HEX_DIGITS "0123456789abcdefABCDEF"

enum { BLACK = 0x000000, WHITE = 0xffffff };

static inline Rgb rgb_of(int red, int green, int blue) {
    return (Rgb)(red << 16 | green << 8 | blue);
}

// How bright it looks, from 0 to 255.
static inline int rgb_luma(Rgb rgb) {
    return (int)(77 * (rgb >> 16 & 0xff) + 150 * (rgb >> 8 & 0xff) + 29 * (rgb & 0xff)) >> 8;
}

// As "#e0c070" or "e0c070", or as "#ec7" for "#eecc77".
bool rgb_parse(const char *text, Rgb *rgb);
// Its largest channel.
int rgb_peak(Rgb rgb);
// `percent` of the way from one to the other.
Rgb rgb_mix(Rgb from, Rgb to, int percent);
// Dark and rich, as a colour is in shadow.
Rgb rgb_deepen(Rgb rgb);
// Or orange, or tan: any that turns brown in shadow.
bool rgb_is_brown(Rgb rgb);

// A colour's place on the colour wheel: its angle is the hue and its length the chroma.
typedef struct {
    double x, y, length;
} Chroma;

enum { GREYISH = 38 }; // the chroma below which a colour has no hue to speak of

Chroma rgb_chroma(Rgb rgb);
double chroma_degrees(Chroma chroma);

// How unlike two colours look. A change of hue counts for more than a change of brightness.
int rgb_distance(Rgb a, Rgb b);

// The same in two steps, for comparing each of many colours with many others.
typedef struct {
    int luma, peak;
    Chroma hue;
    bool grey, colorful;
} RgbTraits;

RgbTraits rgb_traits(Rgb rgb);

static inline int rgb_traits_distance(const RgbTraits *p, const RgbTraits *q) {
    const int luma = p->luma - q->luma, peak = p->peak - q->peak;
    const double chroma = p->hue.length - q->hue.length;
    const double hue_squared =
        2 * (p->hue.length * q->hue.length - p->hue.x * q->hue.x - p->hue.y * q->hue.y);
    // Grey has no hue to be wrong about, which must not make it the safe choice.
    const int drained = (p->grey && q->colorful) || (q->grey && p->colorful) ? 5 : 1;
    return 3 * luma * luma + peak * peak + (int)(drained * chroma * chroma + 5 * hue_squared);
}
