#include "view/encode/blocks.h"

#include "view/encode/ascii.h"

enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, FULL_BLOCK = 0x2588 };

// Without colours, a full character shows its ASCII glyph in reverse, to tell materials apart.
static Tile colorless_tile(const Encoder *encoder, TexelBlock block) {
    const Kind upper = block.at->dot.kind, lower = block.at[block.stride].dot.kind;
    Tile tile = encode_ascii(encoder, block);
    if (encoder->lens != LENS_NORMAL || tile.glyph == ' ') return tile;
    if (upper && lower)
        tile.style ^= STYLE_REVERSE;
    else
        tile.glyph = upper ? UPPER_HALF : LOWER_HALF;
    return tile;
}

// How many eighths of a character lie below the top of its liquid, if it has one in sight; or 0.
static int waterline(const Encoder *encoder, Dot upper, Dot lower) {
    if (encoder_phase(encoder, lower) != PHASE_LIQUID || lower.tone > TONE_FOAM) return 0;
    if (upper.kind == KIND_AIR) return (EIGHTHS + 1 - lower.hollow) / 2;
    return upper.kind == lower.kind && upper.hollow > 1 ? EIGHTHS - upper.hollow / 2 : 0;
}

static Tile two_colors(const Encoder *encoder, uint32_t glyph, Rgb fore, Rgb back) {
    Tile tile = {glyph, 0, NO_COLOR, encoder_fill(encoder, back, NULL)};
    tile.fore = encoder_fill(encoder, fore, &tile.style);
    return tile;
}

// So that neighbours often share a colour, and a slight change is not sent.
static Texel rounded(const Encoder *encoder, Texel texel) {
    if (encoder->display.colors == TRUE_COLORS && texel.color != texel.behind)
        texel.color = rgb_rounded(texel.color);
    return texel;
}

Tile encode_blocks(const Encoder *encoder, TexelBlock block) {
    if (!encoder->display.colors) return colorless_tile(encoder, block);
    const Texel pair[] = {rounded(encoder, *block.at), rounded(encoder, block.at[block.stride])};
    const Texel *upper = &pair[0], *lower = &pair[1];
    const Texel *marked = upper->dot.glyph ? upper : lower;
    if (marked->dot.glyph && encoder_phase(encoder, marked->dot) != PHASE_GAS)
        return (Tile){(uint8_t)marked->dot.glyph, 0, encoder_is_rich(encoder) ? 16 : 0,
                      encoder_fill(encoder, marked->color, NULL)};
    const Rgb behind = rgb_mean(upper->behind, lower->behind);
    const int line = waterline(encoder, upper->dot, lower->dot);
    if (line)
        return two_colors(encoder, UPPER_HALF + (uint32_t)line,
                          upper->dot.kind ? rgb_mean(upper->color, lower->color) : lower->color,
                          behind);
    const bool upper_open = upper->color == upper->behind,
               lower_open = lower->color == lower->behind;
    if (upper_open && lower_open && !upper->dot.kind && !lower->dot.kind)
        return (Tile){' ', 0, NO_COLOR, encoder_fill(encoder, behind, NULL)};
    // The sky stays the background, so that a falling grain needs no change of colour.
    if (lower_open) return two_colors(encoder, UPPER_HALF, upper->color, lower->color);
    Tile tile = two_colors(encoder, LOWER_HALF, lower->color, upper->color);
    if (tile.fore != tile.back) return tile;
    if (!upper->dot.kind && !lower->dot.kind) return (Tile){' ', 0, NO_COLOR, tile.back};
    // Some fonts leave a gap around a block, which its own colour behind it hides.
    tile.glyph = FULL_BLOCK;
    if (lower->dot.tone == TONE_FALLING || !encoder_is_rich(encoder))
        tile.back = encoder_fill(encoder, behind, NULL);
    return tile;
}
