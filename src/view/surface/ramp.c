#include "view/surface/ramp.h"

#include "view/color.h"

#include <stdlib.h>

enum { MIDDLE = 2, DARK = 5 }; // places in a ramp

PaletteRamp ramp_through(Rgb light, Rgb middle, Rgb dark) {
    PaletteRamp ramp;
    ramp.colors[MIDDLE] = color_rgb(color_nearest(middle));
    for (int way = -1; way <= 1; way += 2)
        for (int i = MIDDLE + way; i >= 0 && i < RAMP_LENGTH; i += way) {
            const Rgb target = i < MIDDLE ? rgb_mix(light, middle, 100 * i / MIDDLE)
                               : i <= DARK
                                   ? rgb_mix(middle, dark, 100 * (i - MIDDLE) / (DARK - MIDDLE))
                                   : rgb_mix(dark, BLACK, 11 * (i - DARK));
            const Rgb found = color_rgb(color_nearest_in_hue(target)), last = ramp.colors[i - way];
            // A grey is no shade of a colour, but the reverse would be worse.
            const bool fits = color_is_grey(found) == color_is_grey(last) &&
                              way * (rgb_luma(last) - rgb_luma(found)) > 0;
            ramp.colors[i] = fits ? found : last;
        }
    return ramp;
}

Rgb ramp_match(const PaletteRamp *ramp, Rgb rgb) {
    const int luma = rgb_luma(rgb);
    int i = 0;
    while (i + 1 < RAMP_LENGTH &&
           abs(rgb_luma(ramp->colors[i + 1]) - luma) <= abs(rgb_luma(ramp->colors[i]) - luma))
        i++;
    return ramp->colors[i];
}
