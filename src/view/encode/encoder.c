#include "view/encode/encoder.h"

#include "view/color.h"

enum { BASIC_YELLOW = 3, BASIC_GREY = 7, BASIC_BRIGHT = 8 };

Color encoder_color(const Encoder *encoder, Rgb rgb) {
    if (rgb & RGB_CLEAR) return NO_COLOR;
    return encoder->display.colors == TRUE_COLORS ? (Color)(COLOR_RGB | rgb) : color_nearest(rgb);
}

Color encoder_glyph_color(const Encoder *encoder, Rgb rgb) {
    enum { CLOSE = 14 }; // in each channel
    const Color near = color_nearest(rgb);
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(color_rgb(near) >> shift & 0xff) - (int)(rgb >> shift & 0xff)) > CLOSE)
            return encoder_color(encoder, rgb);
    return near;
}

// Far enough from the terminal's background to be read on it.
static Rgb legible(Rgb rgb, bool light) {
    enum { DARKEST = 80, PALEST = 150 };
    const int luma = rgb_luma(rgb);
    if (light) return luma > PALEST ? rgb_mix(rgb, rgb_deepen(rgb), (luma - PALEST) * 2 / 3) : rgb;
    return luma < DARKEST ? rgb_mix(rgb, WHITE, (DARKEST - luma) / 2) : rgb;
}

Tile encoder_ink(const Encoder *encoder, Rgb rgb) {
    const Display *display = &encoder->display;
    if (!display->colors || rgb & RGB_CLEAR) return BLANK_TILE;
    if (encoder_is_rich(encoder))
        return (Tile){' ', 0, encoder_glyph_color(encoder, legible(rgb, display->light)), NO_COLOR};
    const Color color = color_basic(rgb, display->light);
    // Yellow on white can hardly be read, so it goes behind the glyph.
    if (display->light && color == BASIC_YELLOW) return (Tile){' ', 0, 0, BASIC_YELLOW};
    if (display->colors > BASIC_BRIGHT || color < BASIC_BRIGHT)
        return (Tile){' ', 0, color, NO_COLOR};
    // Bold stands in for bright, but bold black may not show at all.
    if (color == BASIC_BRIGHT) return BLANK_TILE;
    return (Tile){' ', STYLE_BOLD, color - BASIC_BRIGHT, NO_COLOR};
}

Color encoder_fill(const Encoder *encoder, Rgb rgb, uint32_t *style) {
    const Display *display = &encoder->display;
    if (!display->colors || rgb & RGB_CLEAR) return NO_COLOR;
    if (encoder_is_rich(encoder)) return encoder_color(encoder, rgb);
    const Color color = color_basic(rgb, display->light);
    if (display->colors > BASIC_BRIGHT || color < BASIC_BRIGHT) return color;
    if (color == BASIC_BRIGHT) return display->light ? 0 : BASIC_GREY;
    if (style) *style |= STYLE_BOLD;
    return color - BASIC_BRIGHT;
}
