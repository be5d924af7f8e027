// Turns the texels under one character into a tile, within what a terminal can show.
#pragma once

#include "view/display.h"
#include "view/frame.h"
#include "view/surface/shading.h"

typedef struct {
    Display display;
    const Materials *materials;
    Lens lens;
} Encoder;

// The texels of a character, from its top left. Those of its neighbours lie around them.
typedef struct {
    const Texel *at;
    int stride;
} TexelBlock;

// With fewer colours there is no light, and no colour behind a glyph.
static inline bool encoder_is_rich(const Encoder *encoder) {
    return encoder->display.colors >= 256;
}

static inline Phase encoder_phase(const Encoder *encoder, Dot dot) {
    return encoder->materials->of[dot.kind].phase;
}

// The nearest colour that a rich terminal has.
Color encoder_color(const Encoder *encoder, Rgb rgb);
// For thin strokes, whose colour need not be exact: a palette colour if one is close, as its escape
// code is shorter.
Color encoder_glyph_color(const Encoder *encoder, Rgb rgb);
// A blank tile for writing in a colour on the terminal's own background, with any number of
// colours.
Tile encoder_ink(const Encoder *encoder, Rgb rgb);
// The colour of an area, with any number of colours. `style` may have STYLE_BOLD added.
Color encoder_fill(const Encoder *encoder, Rgb rgb, uint32_t *style);

// To one of 32 levels in each channel.
static inline Rgb rgb_rounded(Rgb rgb) {
    return (rgb & 0xf8f8f8) | 0x040404;
}

// Halfway between two colours, and clear only if both are.
static inline Rgb rgb_mean(Rgb a, Rgb b) {
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f);
}
