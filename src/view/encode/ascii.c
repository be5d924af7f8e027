#include "view/encode/ascii.h"

#include "view/color.h"

enum { UPPER, LOWER, BOTH }; // a material's glyphs
enum { FULL_EIGHTHS = 14 };  // with so many of its 16, a character counts as full of liquid
enum { MOSTLY_EMPTY = 5 };   // with so many eighths empty, a liquid does not fill its place

// The two dots of a character, of which the glyph shows the one in front.
typedef struct {
    TexelBlock block;
    const Texel *upper, *lower, *front, *other;
    const Material *material; // in front
    bool half;                // the other is a fluid that lies around it
} DotPair;

// The firmer is in front; then the one that is wired, alive or flammable.
static int salience(const Encoder *encoder, Dot dot) {
    const Material *material = &encoder->materials->of[dot.kind];
    if (dot.kind == KIND_AIR) return 0;
    const bool wired = material->machine || material->resistance;
    return 1 + 3 * (int)material->phase + (wired ? 2 : material->lively || material->flammability);
}

static DotPair pair_of(const Encoder *encoder, TexelBlock block) {
    const Texel *upper = block.at, *lower = block.at + block.stride;
    const bool upper_in_front =
        upper->dot.kind == lower->dot.kind
            ? upper->dot.tone > lower->dot.tone
            : salience(encoder, upper->dot) >= salience(encoder, lower->dot);
    const Texel *front = upper_in_front ? upper : lower, *other = upper_in_front ? lower : upper;
    const Material *material = &encoder->materials->of[front->dot.kind];
    const Phase around = encoder_phase(encoder, other->dot);
    const bool half =
        other->dot.kind == KIND_AIR || (around < material->phase && around <= PHASE_LIQUID);
    return (DotPair){block, upper, lower, front, other, material, half};
}

// Is there resting powder or a solid at this offset from the upper dot?
static bool is_firm(const Encoder *encoder, TexelBlock block, int right, int down) {
    const Dot dot = block.at[down * block.stride + right].dot;
    return encoder_phase(encoder, dot) >= PHASE_POWDER && dot.tone != TONE_FALLING;
}

// Does a slope rise from this character, on one side? A wall is no slope. `up` is -1, or 1 to look
// at an overhang.
static bool slope_rises(const Encoder *encoder, TexelBlock block, int side, int up) {
    const int empty = up > 0; // the row of the character that is not filled
    return is_firm(encoder, block, side, empty) && !is_firm(encoder, block, -side, empty) &&
           !is_firm(encoder, block, side, empty + 2 * up);
}

// Is a full character a step of a steep slope, which falls away on one side?
static bool slope_falls(const Encoder *encoder, TexelBlock block, int side) {
    return !is_firm(encoder, block, side, 0) && !is_firm(encoder, block, 0, -1) &&
           is_firm(encoder, block, -side, -1) && is_firm(encoder, block, -side, 1) &&
           (is_firm(encoder, block, side, 1) || is_firm(encoder, block, side, 2) ||
            is_firm(encoder, block, side, 3));
}

// A stroke along a sloping outline, or 0.
static int outline_glyph(const Encoder *encoder, const DotPair *pair) {
    const TexelBlock block = pair->block;
    if (pair->material->machine || pair->material->structure == STRUCTURE_BALL ||
        !is_firm(encoder, block, 0, pair->front == pair->lower))
        return 0;
    if (!pair->half)
        return slope_falls(encoder, block, -1) ? '/' : slope_falls(encoder, block, 1) ? '\\' : 0;
    const int up = pair->front == pair->lower ? -1 : 1;
    // Loose grains make a slope only on top of others.
    if (pair->material->phase == PHASE_POWDER && (up > 0 || !is_firm(encoder, block, 0, 2)))
        return 0;
    return slope_rises(encoder, block, -up, up)  ? '/'
           : slope_rises(encoder, block, up, up) ? '\\'
                                                 : 0;
}

// How much of a character its liquid fills, of twice EIGHTHS.
static int liquid_eighths(const Encoder *encoder, const DotPair *pair) {
    const Dot upper = pair->upper->dot, lower = pair->lower->dot;
    return (encoder_phase(encoder, upper) == PHASE_LIQUID ? EIGHTHS - upper.hollow : 0) +
           (encoder_phase(encoder, lower) == PHASE_LIQUID ? EIGHTHS - lower.hollow : 0);
}

static char material_glyph(const Encoder *encoder, const DotPair *pair) {
    const char *glyphs = pair->material->glyphs;
    if (pair->material->phase == PHASE_LIQUID &&
        encoder_phase(encoder, pair->lower->dot) == PHASE_LIQUID) {
        const int eighths = liquid_eighths(encoder, pair);
        if (eighths < FULL_EIGHTHS) return "_-="[(eighths > 4) + (eighths > 8)];
        return glyphs[BOTH];
    }
    return glyphs[!pair->half ? BOTH : pair->front == pair->upper ? UPPER : LOWER];
}

// Liquid with nothing under it.
static bool is_drop(const Encoder *encoder, const DotPair *pair) {
    const Dot below = pair->lower[pair->block.stride].dot;
    if (pair->material->phase != PHASE_LIQUID) return false;
    if (encoder_phase(encoder, pair->lower->dot) == PHASE_GAS) return true;
    return pair->lower->dot.tone == TONE_FALLING &&
           (encoder_phase(encoder, below) == PHASE_GAS || below.tone == TONE_FALLING) &&
           liquid_eighths(encoder, pair) < FULL_EIGHTHS;
}

static char pair_glyph(const Encoder *encoder, const DotPair *pair) {
    const Dot front = pair->front->dot;
    if (front.tone >= TONE_LEVEL && !encoder->display.colors) {
        const HeatmapScale *scale = heatmap_scale(encoder->lens);
        const int level = front.tone - TONE_LEVEL;
        if (level != scale->rest) return scale->levels[level].glyph;
    }
    if (front.kind == KIND_AIR) return ' ';
    if (front.glyph) return front.glyph;
    // Without colour, the glyph alone must tell the material.
    if (!encoder->display.colors) return material_glyph(encoder, pair);
    if (is_drop(encoder, pair))
        return (char)(!pair->half ? '|' : pair->front == pair->upper ? '\'' : ',');
    const int outline = outline_glyph(encoder, pair);
    return (char)(outline ? outline : material_glyph(encoder, pair));
}

static Tile plain_tile(const Encoder *encoder, const DotPair *pair, uint32_t glyph) {
    const Dot front = pair->front->dot;
    if (glyph == ' ')
        return (Tile){' ', 0, NO_COLOR, encoder_fill(encoder, pair->front->color, NULL)};
    Tile tile = encoder_ink(encoder, pair->front->color);
    tile.glyph = glyph;
    if (front.tone == TONE_ON || front.tone == TONE_LIVE) tile.style |= STYLE_REVERSE;
    return tile;
}

// A glyph that is `contrast` percent lighter or darker than what it is on.
static Tile textured_tile(const Encoder *encoder, uint32_t glyph, Rgb back, int contrast) {
    enum { PALE = 120 };
    // Rounded, so that neighbours often share it and a slight change of shade is not sent.
    if (encoder->display.colors == TRUE_COLORS) back = rgb_rounded(back);
    const Color color = encoder_color(encoder, back);
    if (encoder->display.colors != TRUE_COLORS && contrast < 40)
        return (Tile){glyph, 0, color_texture(color), color};
    const Rgb fore = rgb_luma(back) > PALE
                         ? rgb_mix(back, rgb_deepen(back), 2 * min_int(contrast, 50))
                         : rgb_mix(back, WHITE, contrast * 3 / 4);
    return (Tile){glyph, 0, encoder_glyph_color(encoder, fore), color};
}

// A glyph in the matter's own colour, on what lies around it.
static Tile figure_tile(const Encoder *encoder, uint32_t glyph, Rgb fore, Rgb back) {
    Tile tile = encoder_ink(encoder, fore);
    tile.glyph = glyph;
    tile.back = encoder_color(encoder, back);
    return tile;
}

// The same, where the matter fills a part of the character, and so tints its background.
static Tile partial_tile(const Encoder *encoder, uint32_t glyph, Rgb fore, Rgb back, int percent) {
    Tile tile = figure_tile(encoder, glyph, fore, back);
    if (!percent || (back & RGB_CLEAR && percent < 50)) return tile;
    const Rgb blend = rgb_mix(back & WHITE, fore, percent);
    const Color near = color_nearest_in_hue(blend);
    if (encoder->display.colors == TRUE_COLORS)
        tile.back = encoder_color(encoder, blend);
    else if (color_is_grey(color_rgb(near)) == color_is_grey(color_rgb(tile.fore)))
        tile.back = near;
    return tile;
}

// Is it a grain or a drop in the open, not part of a body?
static bool is_loose(const Encoder *encoder, const DotPair *pair) {
    const Phase phase = pair->material->phase;
    const bool moving = pair->front->dot.tone == TONE_FALLING || pair->front->dot.tone == TONE_FOAM;
    if (is_drop(encoder, pair)) return true;
    if (phase == PHASE_GAS) return !pair->material->drag;
    if (!moving) return false;
    if (pair->half) return true;
    int open = 0;
    for (int side = -1; side <= 1; side += 2)
        open += (encoder_phase(encoder, pair->upper[side].dot) == PHASE_GAS) +
                (encoder_phase(encoder, pair->lower[side].dot) == PHASE_GAS);
    return open > 0 || pair->other->dot.tone == pair->front->dot.tone;
}

static Tile rich_tile(const Encoder *encoder, const DotPair *pair, uint32_t glyph) {
    const Texel *front = pair->front, *other = pair->other;
    const Rgb mean = rgb_mean(front->color, other->color);
    const bool immersed =
        pair->half && other->dot.kind != KIND_AIR && other->dot.hollow < MOSTLY_EMPTY;
    const Rgb behind = rgb_mean(front->behind, other->behind),
              around = immersed ? other->color : behind;
    if (glyph == ' ') return (Tile){' ', 0, NO_COLOR, encoder_color(encoder, mean)};
    if (front->dot.tone >= TONE_LEVEL) return textured_tile(encoder, glyph, front->color, 15);
    if (pair->material->phase == PHASE_GAS && front->behind & RGB_CLEAR)
        return figure_tile(encoder, glyph, front->color, around);
    if (is_loose(encoder, pair)) return figure_tile(encoder, glyph, front->color, around);
    if (pair->material->phase == PHASE_GAS)
        return textured_tile(encoder, glyph, mean, pair->material->glows ? 16 : 7);
    if (front->dot.glyph || pair->material->machine)
        return textured_tile(encoder, glyph, front->color, 50);
    if (pair->material->phase == PHASE_LIQUID && liquid_eighths(encoder, pair) < FULL_EIGHTHS)
        return partial_tile(encoder, glyph, front->color, behind,
                            liquid_eighths(encoder, pair) / 4 * 25);
    if (pair->half) return partial_tile(encoder, glyph, front->color, around, 42);
    if (other->dot.kind != front->dot.kind && pair->material->resistance)
        return figure_tile(encoder, glyph, front->color, other->color);
    // Between two palette colours there is seldom another of the same hue.
    return textured_tile(encoder, glyph,
                         encoder->display.colors == TRUE_COLORS ? mean : front->color, 19);
}

Tile encode_ascii(const Encoder *encoder, TexelBlock block) {
    const DotPair pair = pair_of(encoder, block);
    const uint32_t glyph = (uint8_t)pair_glyph(encoder, &pair);
    return encoder_is_rich(encoder) ? rich_tile(encoder, &pair, glyph)
                                    : plain_tile(encoder, &pair, glyph);
}
