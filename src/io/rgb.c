#include "io/rgb.h"

#include "core/scree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int r, g, b;
} Channels;

static Channels split(Rgb rgb) {
    return (Channels){(int)(rgb >> 16 & 0xff), (int)(rgb >> 8 & 0xff), (int)(rgb & 0xff)};
}

Rgb rgb_mix(Rgb from, Rgb to, int percent) {
    const Channels a = split(from), b = split(to);
    return rgb_of(a.r + (b.r - a.r) * percent / 100, a.g + (b.g - a.g) * percent / 100,
                  a.b + (b.b - a.b) * percent / 100);
}

int rgb_peak(Rgb rgb) {
    const Channels c = split(rgb);
    return max_int(c.r, max_int(c.g, c.b));
}

Rgb rgb_deepen(Rgb rgb) {
    const Channels c = split(rgb);
    const int least = min_int(c.r, min_int(c.g, c.b)), chroma = rgb_peak(rgb) - least;
    const int pallor = chroma > GREYISH ? least * 3 / 4 : least / 4;
    return rgb_of((c.r - pallor) / 2, (c.g - pallor) / 2, (c.b - pallor) / 2);
}

Chroma rgb_chroma(Rgb rgb) {
    const Channels c = split(rgb);
    const double x = c.r - (c.g + c.b) / 2.0, y = (c.g - c.b) * 0.866;
    return (Chroma){x, y, sqrt(x * x + y * y)};
}

double chroma_degrees(Chroma chroma) {
    return atan2(chroma.y, chroma.x) * 180 / M_PI;
}

bool rgb_is_brown(Rgb rgb) {
    const Chroma chroma = rgb_chroma(rgb);
    return chroma.length > GREYISH / 2.0 && chroma_degrees(chroma) > 20 &&
           chroma_degrees(chroma) < 54;
}

// A hue counts for less in a bright colour, and the darkest colours count as nearly grey.
RgbTraits rgb_traits(Rgb rgb) {
    const Chroma chroma = rgb_chroma(rgb);
    const double weight = 255.0 / (rgb_peak(rgb) + 48);
    return (RgbTraits){.luma = rgb_luma(rgb),
                       .peak = rgb_peak(rgb),
                       .hue = {chroma.x * weight, chroma.y * weight, chroma.length * weight},
                       .grey = chroma.length == 0,
                       .colorful = chroma.length > GREYISH};
}

int rgb_distance(Rgb a, Rgb b) {
    const RgbTraits p = rgb_traits(a), q = rgb_traits(b);
    return rgb_traits_distance(&p, &q);
}

bool rgb_parse(const char *text, Rgb *rgb) {
    const char *digits = text + (*text == '#');
    const size_t count = strspn(digits, HEX_DIGITS);
    if (digits[count] || (count != 6 && (count != 3 || digits == text))) return false;
    *rgb = (Rgb)strtoul(digits, NULL, 16);
    if (count == 3) *rgb = 0x11 * ((*rgb & 0xf00) << 8 | (*rgb & 0xf0) << 4 | (*rgb & 0xf));
    return true;
}
