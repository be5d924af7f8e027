#include "view/color.h"

#include <limits.h>

enum { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN, GREY, BRIGHT };
enum { CUBE = 16, GREYS = 232, COLOR_COUNT = 256 };

static int cube_level(int step) {
    return step ? 55 + 40 * step : 0;
}

Rgb color_rgb(Color color) {
    if (color & COLOR_RGB) return (Rgb)color & WHITE;
    if (color >= GREYS) return 0x010101U * (8 + 10 * (color - GREYS));
    const int cube = color - CUBE;
    return rgb_of(cube_level(cube / 36), cube_level(cube / 6 % 6), cube_level(cube % 6));
}

static bool is_same_hue(Rgb a, Rgb b) {
    const Chroma p = rgb_chroma(a), q = rgb_chroma(b);
    return p.x * q.x + p.y * q.y >= 0.95 * p.length * q.length; // the cosine of 18 degrees
}

// The nearest whose luma is within a range.
static Color search(Rgb rgb, int least, int most, bool in_hue) {
    Color best = CUBE;
    int shortest = INT_MAX;
    for (int color = CUBE; color < COLOR_COUNT; color++) {
        const Rgb its = color_rgb(color);
        if (rgb_luma(its) < least || rgb_luma(its) > most || (in_hue && !is_same_hue(rgb, its)))
            continue;
        // A palette colour must find itself, though the table has rounded it.
        const int distance = (its ^ rgb) & 0xfcfcfc ? rgb_distance(rgb, its) : 0;
        if (distance < shortest) best = color, shortest = distance;
    }
    return best;
}

// The tables are filled as they are used. No answer is 0, as that is below CUBE.
static Color look_up(Rgb rgb, bool in_hue) {
    enum { BITS = 6, DROPPED = 8 - BITS, MASK = (1 << BITS) - 1 };
    static uint8_t nearest[2][1 << BITS][1 << BITS][1 << BITS];
    const unsigned red = rgb >> (16 + DROPPED) & MASK, green = rgb >> (8 + DROPPED) & MASK;
    uint8_t *known = &nearest[in_hue][red][green][rgb >> DROPPED & MASK];
    if (!*known) *known = (uint8_t)search((rgb & 0xfcfcfc) | 0x020202, 0, 255, in_hue);
    return *known;
}

Color color_nearest(Rgb rgb) {
    return look_up(rgb, false);
}

Color color_nearest_in_hue(Rgb rgb) {
    return look_up(rgb, true);
}

Color color_texture(Color color) {
    enum { PALE = 130, LEAST_STEP = 16 };
    static uint8_t textures[COLOR_COUNT];
    if (color < CUBE) return color;
    if (!textures[color]) {
        const Rgb rgb = color_rgb(color);
        const int luma = rgb_luma(rgb);
        textures[color] =
            (uint8_t)(luma > PALE ? search(rgb_mix(rgb, BLACK, 18), 0, luma - LEAST_STEP, true)
                                  : search(rgb_mix(rgb, WHITE, 12), luma + LEAST_STEP, 255, true));
    }
    return textures[color];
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
    const double degrees = chroma_degrees(chroma);
    int i = 0;
    while (degrees >= hues[i].below) i++;
    return hues[i].color;
}

Color color_basic(Rgb rgb, bool light) {
    const Chroma chroma = rgb_chroma(rgb);
    if (chroma.length < GREYISH) return (Color)basic_grey(rgb_luma(rgb), light);
    const int hue = basic_hue(chroma);
    // Plain blue is too dark to read on black, and the bright colours too pale on white.
    const bool bright = hue == BLUE || rgb_peak(rgb) > 200;
    return (Color)(bright && (!light || hue == RED) ? hue + BRIGHT : hue);
}
