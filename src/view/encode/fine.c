#include "view/encode/fine.h"

#include "view/mosaic.h"

enum { MOST_PARTS = 8, FAINT = 14 }; // a step in brightness below which parts count as one colour

typedef struct {
    const Texel *texels[MOST_PARTS];
    int count;
} CharacterParts;

static bool is_matter(const Encoder *encoder, const Texel *texel) {
    const Material *material = &encoder->materials->of[texel->dot.kind];
    if (material->phase != PHASE_GAS) return true;
    // With light, a drifting gas is part of the backdrop.
    return texel->behind & RGB_CLEAR ? !(texel->color & RGB_CLEAR)
                                     : texel->dot.kind && !material->drag;
}

// A sextant's middle row stands for two, and shows the firmer, so that no thin floor is lost.
static CharacterParts parts_of(const Encoder *encoder, TexelBlock block) {
    CharacterParts parts = {.count = MOST_PARTS};
    for (int i = 0; i < MOST_PARTS; i++) parts.texels[i] = block.at + i / 2 * block.stride + i % 2;
    if (encoder->display.fine == FINE_OCTANTS) return parts;
    for (int i = 2; i < 4; i++) {
        if (parts.texels[i + 2]->dot.kind > parts.texels[i]->dot.kind)
            parts.texels[i] = parts.texels[i + 2];
        parts.texels[i + 2] = parts.texels[i + 4];
    }
    parts.count = 6;
    return parts;
}

static Rgb mean_of(const CharacterParts *parts, unsigned mask) {
    unsigned count = 0, red_blue = 0, green = 0, clear = RGB_CLEAR;
    for (int i = 0; i < parts->count; i++) {
        if (!(mask >> i & 1)) continue;
        const Rgb color = parts->texels[i]->color;
        count++, red_blue += color & 0xff00ff, green += color >> 8 & 0xff, clear &= color;
    }
    if (!count) return RGB_CLEAR;
    return clear | (red_blue >> 16) / count << 16 | green / count << 8 |
           (red_blue & 0xffff) / count;
}

// Splits the parts across the middle of the channel in which they differ most.
static unsigned split_by_color(const CharacterParts *parts) {
    int widest = FAINT;
    unsigned mask = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int values[MOST_PARTS], least = 255, most = 0;
        for (int i = 0; i < parts->count; i++) {
            values[i] = (int)(parts->texels[i]->color >> shift & 0xff);
            least = min_int(least, values[i]), most = max_int(most, values[i]);
        }
        if (most - least <= widest) continue;
        widest = most - least, mask = 0;
        for (int i = 0; i < parts->count; i++)
            mask |= (unsigned)(2 * values[i] > least + most) << i;
    }
    return mask;
}

// With no colours, liquids and machines that are off are chequered, to tell them from the rest.
static unsigned chequer_gaps(const Encoder *encoder, const CharacterParts *parts) {
    unsigned gaps = 0;
    for (int i = 0; i < parts->count; i++) {
        const Dot dot = parts->texels[i]->dot;
        const bool pool = encoder_phase(encoder, dot) == PHASE_LIQUID && dot.tone != TONE_FALLING;
        if ((pool || dot.tone == TONE_OFF) && (i + i / 2) % 2) gaps |= 1U << i;
    }
    return gaps;
}

// Matter is rounded, so that neighbours often share a colour, and a slight change is not sent.
static Color color_of(const Encoder *encoder, const CharacterParts *parts, unsigned mask,
                      unsigned matter, uint32_t *style) {
    const Rgb mean = mean_of(parts, mask);
    const bool rounds = encoder->display.colors == TRUE_COLORS && mask & matter;
    return encoder_fill(encoder, rounds ? rgb_rounded(mean) : mean, style);
}

Tile encode_fine(const Encoder *encoder, TexelBlock block) {
    const CharacterParts parts = parts_of(encoder, block);
    const unsigned all = (1U << parts.count) - 1;
    unsigned matter = 0;
    for (int i = 0; i < parts.count; i++)
        matter |= (unsigned)is_matter(encoder, parts.texels[i]) << i;
    // An outline matters more than a grain.
    const bool outlined = (matter && matter != all) || !encoder->display.colors;
    unsigned mask = outlined ? matter : split_by_color(&parts);
    if (!encoder->display.colors) mask &= ~chequer_gaps(encoder, &parts);
    Tile tile = BLANK_TILE;
    tile.fore = color_of(encoder, &parts, mask, matter, &tile.style);
    tile.back = color_of(encoder, &parts, all & ~mask, matter, NULL);
    if (!outlined && (!mask || tile.fore == tile.back)) {
        mask = matter;
        tile.fore = matter ? color_of(encoder, &parts, all, matter, &tile.style) : NO_COLOR;
        tile.back = color_of(encoder, &parts, all, matter, NULL);
    }
    tile.glyph = parts.count == MOST_PARTS ? mosaic_octant(mask) : mosaic_sextant(mask);
    return tile;
}
