#include "view/color.h"

#include "core/scree.h"

#include <limits.h>
#include <math.h>

enum { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN, GREY, BRIGHT };
enum { CUBE = 16, GREYS = 232, COLOR_COUNT = 256 };
enum { GREYISH = 38 }; // the chroma below which a colour has no hue to speak of

typedef struct {
    int r, g, b;
} Channels;

static Channels split(Rgb rgb) {
    return (Channels){(int)(rgb >> 16 & 0xff), (int)(rgb >> 8 & 0xff), (int)(rgb & 0xff)};
}

static Rgb join(int r, int g, int b) {
    return (Rgb)(r << 16 | g << 8 | b);
}

Rgb rgb_mix(Rgb from, Rgb to, int percent) {
    const Channels a = split(from), b = split(to);
    return join(a.r + (b.r - a.r) * percent / 100, a.g + (b.g - a.g) * percent / 100,
                a.b + (b.b - a.b) * percent / 100);
}

static int peak_of(Rgb rgb) {
    const Channels c = split(rgb);
    return max_int(c.r, max_int(c.g, c.b));
}

Rgb rgb_deepen(Rgb rgb) {
    const Channels c = split(rgb);
    const int least = min_int(c.r, min_int(c.g, c.b)), chroma = peak_of(rgb) - least;
    const int pallor = chroma > GREYISH ? least * 3 / 4 : least / 4;
    return join((c.r - pallor) / 2, (c.g - pallor) / 2, (c.b - pallor) / 2);
}

// A colour's place on the colour wheel: its angle is the hue and its length the chroma.
typedef struct {
    double x, y, length;
} Chroma;

static Chroma chroma_of(Rgb rgb) {
    const Channels c = split(rgb);
    const double x = c.r - (c.g + c.b) / 2.0, y = (c.g - c.b) * 0.866;
    return (Chroma){x, y, sqrt(x * x + y * y)};
}

static double hue_degrees(Chroma chroma) {
    return atan2(chroma.y, chroma.x) * 180 / M_PI;
}

bool rgb_is_brown(Rgb rgb) {
    const Chroma chroma = chroma_of(rgb);
    return chroma.length > GREYISH / 2.0 && hue_degrees(chroma) > 20 && hue_degrees(chroma) < 54;
}

// How much of a colour is its hue, with the darkest colours counting as nearly grey.
static double vividness(Rgb rgb) {
    return 255.0 / (peak_of(rgb) + 48);
}

int rgb_distance(Rgb a, Rgb b) {
    const Chroma p = chroma_of(a), q = chroma_of(b);
    const double pv = vividness(a), qv = vividness(b);
    const int luma = rgb_luma(a) - rgb_luma(b);
    const double chroma = p.length * pv - q.length * qv;
    const double hue_squared = 2 * (p.length * q.length - p.x * q.x - p.y * q.y) * pv * qv;
    // Grey has no hue to be wrong about, which must not make it the safe choice.
    const int drained = fmin(p.length, q.length) == 0 && fmax(p.length, q.length) > GREYISH ? 5 : 1;
    const int peak = peak_of(a) - peak_of(b);
    return 3 * luma * luma + peak * peak + (int)(drained * chroma * chroma + 5 * hue_squared);
}

static int cube_level(int step) {
    return step ? 55 + 40 * step : 0;
}

Rgb color_rgb(Color color) {
    if (color >= GREYS) return 0x010101U * (8 + 10 * (color - GREYS));
    const int cube = color - CUBE;
    return join(cube_level(cube / 36), cube_level(cube / 6 % 6), cube_level(cube % 6));
}

Color color_within(Rgb rgb, int least, int most) {
    Color best = CUBE;
    int shortest = INT_MAX;
    for (int color = CUBE; color < COLOR_COUNT; color++) {
        const Rgb its = color_rgb((Color)color);
        if (rgb_luma(its) < least || rgb_luma(its) > most) continue;
        const int distance = rgb_distance(rgb, its);
        if (distance < shortest) best = (Color)color, shortest = distance;
    }
    return best;
}

static int basic_grey(int luma, bool light) {
    if (light) return luma < 110 ? 0 : BRIGHT;
    return luma < 110 ? BRIGHT : luma < 205 ? GREY : BRIGHT + GREY;
}

static int basic_hue(Chroma chroma) {
    static const struct {
        int below, color; // in degrees
    } hues[] = {{-163, CYAN}, {-95, BLUE},  {-20, MAGENTA}, {27, RED},
                {70, YELLOW}, {160, GREEN}, {181, CYAN}};
    const double degrees = hue_degrees(chroma);
    int i = 0;
    while (degrees >= hues[i].below) i++;
    return hues[i].color;
}

Color color_basic(Rgb rgb, bool light) {
    const Chroma chroma = chroma_of(rgb);
    const Channels c = split(rgb);
    if (chroma.length < GREYISH) return (Color)basic_grey(rgb_luma(rgb), light);
    const int hue = basic_hue(chroma);
    // Plain blue is too dark to read on black, and the bright colours too pale on white.
    const bool bright = hue == BLUE || c.r > 200 || c.g > 200 || c.b > 200;
    return (Color)(bright && (!light || hue == RED) ? hue + BRIGHT : hue);
}
