#include "player/glyph_support.h"

static bool can_show(GlyphSupport support, Glyphs glyphs) {
    if (glyphs == GLYPHS_PIXELS) return support.pixel_density > 0;
    if (glyphs == GLYPHS_FINE) return support.unicode && support.fine;
    return glyphs == GLYPHS_ASCII || support.unicode;
}

Glyphs glyphs_nearest(GlyphSupport support, Glyphs wanted) {
    while (!can_show(support, wanted)) wanted--;
    return wanted;
}

Glyphs glyphs_next(GlyphSupport support, Glyphs glyphs) {
    while (glyphs < GLYPHS_PIXELS)
        if (can_show(support, ++glyphs)) return glyphs;
    return GLYPHS_ASCII;
}

int glyphs_shown_density(GlyphSupport support, Glyphs glyphs) {
    return glyphs == GLYPHS_PIXELS ? support.pixel_density : glyphs_density(glyphs);
}
