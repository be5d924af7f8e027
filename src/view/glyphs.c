#include "view/glyphs.h"

#include "view/heatmap.h"

enum { UPPER, LOWER, BOTH }; // a material's glyphs
enum { MOSTLY_EMPTY = 5 };   // with so many eighths empty, a liquid does not fill its place
enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, FULL_BLOCK = 0x2588 };

static Phase phase_of(const ColorCache *colors, Dot dot) {
    return colors->materials.of[dot.kind].phase;
}

// Which of two dots a glyph shows: the firmer, then the one that is wired, alive or flammable.
static int salience(const ColorCache *colors, Dot dot) {
    const Material *material = &colors->materials.of[dot.kind];
    if (dot.kind == KIND_AIR) return 0;
    const bool wired = material->machine || material->resistance;
    return 1 + 3 * (int)material->phase + (wired ? 2 : material->lively || material->flammability);
}

static bool is_upper_in_front(const ColorCache *colors, Dot upper, Dot lower) {
    if (upper.kind == lower.kind) return upper.tone > lower.tone;
    return salience(colors, upper) >= salience(colors, lower);
}

static char liquid_glyph(const Material *material, Dot upper, Dot lower) {
    const int eighths = EIGHTHS - lower.hollow + (upper.kind ? EIGHTHS - upper.hollow : 0);
    return (char)(eighths <= 4    ? '_'
                  : eighths <= 8  ? '-'
                  : eighths <= 13 ? '='
                                  : material->glyphs[BOTH]);
}

static char ascii_glyph(const ColorCache *colors, Dot upper, Dot lower, bool upper_in_front) {
    const Dot front = upper_in_front ? upper : lower, behind = upper_in_front ? lower : upper;
    const Material *material = &colors->materials.of[front.kind];
    if (front.tone >= TONE_LEVEL && !colors->display.colors) {
        const HeatmapScale *scale = heatmap_scale(colors->lens);
        const int level = front.tone - TONE_LEVEL;
        if (level != scale->rest) return scale->levels[level].glyph;
    }
    if (front.kind == KIND_AIR) return ' ';
    if (front.glyph) return front.glyph;
    if (material->phase == PHASE_LIQUID && phase_of(colors, lower) == PHASE_LIQUID)
        return liquid_glyph(material, upper, lower);
    const Phase around = phase_of(colors, behind);
    if (behind.kind == KIND_AIR || (around < material->phase && around <= PHASE_LIQUID))
        return material->glyphs[upper_in_front ? UPPER : LOWER];
    return material->glyphs[BOTH];
}

static Tile ascii_tile(ColorCache *colors, Dot upper, Dot lower) {
    const bool upper_in_front = is_upper_in_front(colors, upper, lower);
    const Dot front = upper_in_front ? upper : lower, behind = upper_in_front ? lower : upper;
    const ToneColors toned = color_cache_get(colors, front.kind, front.tone);
    const uint8_t glyph = (uint8_t)ascii_glyph(colors, upper, lower, upper_in_front);
    if (glyph == ' ') return (Tile){' ', 0, NO_COLOR, toned.block};
    const ToneColors ground = color_cache_get(colors, behind.kind, behind.tone);
    const bool immersed = behind.kind != front.kind && phase_of(colors, behind) <= PHASE_LIQUID;
    Color back = (Color)(immersed ? ground.back : toned.back);
    if (upper.hollow + lower.hollow >= MOSTLY_EMPTY) back = NO_COLOR;
    if (behind.kind == KIND_AIR && colors->display.colors == 256) back = ground.block;
    const bool inlaid = back != NO_COLOR && back == toned.back;
    return (Tile){glyph, toned.style, (Color)(inlaid ? toned.inlay : toned.fore), back};
}

// Without colours, a full character shows its ASCII glyph in reverse, to tell materials apart.
static Tile bare_block_tile(ColorCache *colors, Dot upper, Dot lower) {
    Tile tile = ascii_tile(colors, upper, lower);
    if (colors->lens != LENS_NORMAL || tile.glyph == ' ') return tile;
    if (upper.kind && lower.kind)
        tile.style ^= STYLE_REVERSE;
    else
        tile.glyph = upper.kind ? UPPER_HALF : LOWER_HALF;
    return tile;
}

// How many eighths of a character lie below the top of its liquid, if it has one in sight; or 0.
static int waterline(const ColorCache *colors, Dot upper, Dot lower) {
    if (phase_of(colors, lower) != PHASE_LIQUID || lower.tone > TONE_FOAM) return 0;
    if (upper.kind == KIND_AIR) return (EIGHTHS + 1 - lower.hollow) / 2;
    return upper.kind == lower.kind && upper.hollow > 1 ? EIGHTHS - upper.hollow / 2 : 0;
}

// Bold stands in for bright, but a block must not be reversed.
static Tile block_of(uint32_t glyph, ToneColors toned, int back) {
    return (Tile){glyph, toned.style & STYLE_BOLD, toned.block, (Color)back};
}

static Tile block_tile(ColorCache *colors, Dot upper, Dot lower) {
    // A third colour would not fit in the character, so a film on a floor is dim instead of thin.
    const bool film = upper.hollow >= MOSTLY_EMPTY && upper.tone <= TONE_FOAM;
    const ToneColors high = color_cache_get(colors, upper.kind, film ? TONE_FILM : upper.tone);
    const ToneColors low = color_cache_get(colors, lower.kind, lower.tone);
    const int line = waterline(colors, upper, lower);
    const char mark = (char)(upper.glyph ? upper.glyph : lower.glyph);
    if (mark && phase_of(colors, upper.glyph ? upper : lower) != PHASE_GAS) {
        const Color back = (Color)(upper.glyph ? high.block : low.block);
        return (Tile){(uint8_t)mark, 0, colors->display.colors == 256 ? 16 : 0, back};
    }
    if (line) return block_of(UPPER_HALF + line, low, upper.kind ? NO_COLOR : high.block);
    if (high.block == NO_COLOR && low.block == NO_COLOR) return BLANK_TILE;
    if (low.block == NO_COLOR) return block_of(UPPER_HALF, high, NO_COLOR);
    if (high.block != low.block) return block_of(LOWER_HALF, low, high.block);
    if (!upper.kind && !lower.kind) return (Tile){' ', 0, NO_COLOR, low.block};
    // Some fonts leave a gap around a block, which its own colour behind it hides.
    return block_of(FULL_BLOCK, low, low.back == NO_COLOR ? NO_COLOR : low.block);
}

Tile tile_compute(ColorCache *colors, Dot upper, Dot lower) {
    if (!colors->blocks) return ascii_tile(colors, upper, lower);
    return colors->display.colors ? block_tile(colors, upper, lower)
                                  : bare_block_tile(colors, upper, lower);
}
