#include "view/display.h"

#include "core/scree.h"

// As many dots as fit at two pixels or more, and no more than keep a large font's frames quick.
static int pixel_density(int cell_width) {
    enum { SMALL_FONT = 12, LARGEST_DOT = 4 };
    if (cell_width <= 0) return PIXELS_DENSITY;
    if (cell_width < SMALL_FONT) return max_int(cell_width / 2, FINE_DENSITY);
    return clamp_int(div_up(cell_width, LARGEST_DOT), PIXELS_DENSITY, MAX_DENSITY);
}

GlyphSupport display_glyph_support(Display display) {
    // An image is in colour, which someone who asked for none does not want.
    const bool image = display.pixels == PIXELS_SHOWN && display.colors;
    return (GlyphSupport){.unicode = display.unicode,
                          .fine = display.fine != FINE_NONE,
                          .pixel_density = image ? pixel_density(display.cell_width) : 0,
                          .too_slow = display.pixels == PIXELS_TOO_SLOW};
}
