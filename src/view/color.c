#include "view/color.h"

#include <limits.h>

enum { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN, GREY, BRIGHT };
enum { CUBE = 16, GREYS = 232, COLOR_COUNT = 256 };

static int cube_level(int step) {
    return step ? 55 + 40 * step : 0;
}

Rgb color_rgb(Color color) {
    if (color >= GREYS) return 0x010101U * (8 + 10 * (color - GREYS));
    const int cube = color - CUBE;
    return rgb_of(cube_level(cube / 36), cube_level(cube / 6 % 6), cube_level(cube % 6));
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
