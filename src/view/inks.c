#include "view/inks.h"

#include "view/lens.h"

#include <string.h>

enum { UPPER, LOWER, BOTH }; // a material's glyphs
enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, FULL_BLOCK = 0x2588 };

bool inks_prepare(Inks *inks, const Materials *materials, Look look, Glyphs glyphs, Lens lens) {
    const size_t size = materials->count * sizeof(Material);
    const bool blocks = glyphs == GLYPHS_BLOCKS && look.unicode;
    const bool same = look.colors == inks->look.colors && look.light == inks->look.light &&
                      lens == inks->lens && blocks == inks->blocks &&
                      materials->count == inks->materials.count &&
                      memcmp((const char *)materials->of, (char *)inks->materials.of, size) == 0;
    inks->look = look;
    if (same) return false;
    inks->lens = lens;
    inks->blocks = blocks;
    inks->materials.count = materials->count;
    memcpy(inks->materials.of, materials->of, size);
    memset(inks->swatches, 0, materials->count * sizeof inks->swatches[0]);
    return true;
}

// With few colours, a material keeps only the tones that tell of something.
static Tone plain_tone(const Material *material, Tone tone) {
    if (tone >= TONE_SHADE && tone < TONE_MOVING && material->phase >= PHASE_POWDER) return tone;
    if (material->phase == PHASE_LIQUID && (tone <= TONE_FOAM || tone == TONE_NAME))
        return TONE_SECOND;
    if (material->phase == PHASE_GAS && material->life && tone <= TONE_DEEPEST)
        return tone <= TONE_SECOND ? TONE_FIRST : TONE_THIRD;
    return tone <= TONE_FOAM ? TONE_MOVING : tone;
}

static Rgb tone_rgb(const Inks *inks, Kind kind, Tone tone) {
    const Material *material = &inks->materials.of[kind];
    const bool plain = inks->look.colors < 256;
    if (tone >= TONE_LEVEL) return lens_scale(inks->lens)->levels[tone - TONE_LEVEL].rgb;
    if (tone == TONE_MARK) return MARK_RGB;
    if (tone == TONE_VEIL) return inks->look.light ? 0xdadada : 0x303030;
    return shade_rgb(material, plain ? plain_tone(material, tone) : tone);
}

static Swatch basic_swatch(Look look, Rgb rgb) {
    const Color color = color_basic(rgb, look.light);
    if (look.colors > 8 || color < 8) return (Swatch){color, NO_COLOR, color, 0, true};
    // Bold stands in for bright, but bold black may not show at all.
    if (color == 8) return (Swatch){NO_COLOR, NO_COLOR, look.light ? 0 : 7, 0, true};
    return (Swatch){(Color)(color - 8), NO_COLOR, (Color)(color - 8), STYLE_BOLD, true};
}

// On a dark terminal, what lies behind a material's glyph.
static Color shadow_color(const Material *material, Rgb rgb) {
    enum { PALE = 140, SUNLIT = 200, GOLD = 136, OCHRE = 94, SOOT = 235 };
    if (material->glows) return color_within(rgb_deepen(material->colors[SHADES - 1]), 8, 90);
    // There is no dark brown, and dark red or olive would pass for other materials.
    if (rgb_is_brown(rgb) && rgb_luma(material->colors[1]) <= PALE) return SOOT;
    if (rgb_is_brown(rgb))
        return rgb_luma(rgb) > SUNLIT && material->phase == PHASE_POWDER ? GOLD : OCHRE;
    if (material->phase == PHASE_LIQUID) return color_within(rgb_mix(rgb, BLACK, 35), 8, 80);
    return color_within(rgb_deepen(rgb), 8, 90);
}

// A glyph must stand out from the terminal's background, and from its own.
static Swatch rich_swatch(Look look, const Material *material, Rgb rgb, bool backed) {
    enum { CONTRAST = 42 };
    Swatch swatch = {.back = NO_COLOR, .known = true};
    if (look.light) {
        swatch.fore = color_within(rgb_mix(rgb, BLACK, rgb_luma(rgb) / 7), 0, 150);
        swatch.block = color_within(rgb, 0, 225);
        const int least = rgb_luma(color_rgb(swatch.fore)) + CONTRAST;
        if (backed) swatch.back = color_within(rgb_mix(rgb, WHITE, 35), least, 235);
    } else {
        if (backed) swatch.back = shadow_color(material, rgb);
        const int behind = backed ? rgb_luma(color_rgb(swatch.back)) : 0;
        swatch.fore = color_within(rgb, max_int(behind + CONTRAST, 70), 255);
        swatch.block = color_within(rgb, 14, 255);
    }
    return swatch;
}

static bool has_back(const Material *material, Tone tone) {
    return material->phase != PHASE_GAS && tone != TONE_MOVING && tone != TONE_FOAM &&
           tone != TONE_GHOST && tone != TONE_OFF;
}

static Swatch mix_swatch(Inks *inks, Kind kind, Tone tone) {
    const Look look = inks->look;
    const Material *material = &inks->materials.of[kind];
    Swatch swatch = {NO_COLOR, NO_COLOR, NO_COLOR, 0, true};
    if (kind == KIND_AIR && tone < TONE_VEIL) return swatch;
    const Rgb rgb = tone_rgb(inks, kind, tone);
    if (look.colors == 256)
        swatch = rich_swatch(look, material, rgb, has_back(material, tone));
    else if (look.colors && tone != TONE_VEIL)
        swatch = basic_swatch(look, rgb);
    if (look.colors == 256 && !look.light && tone == TONE_NAME)
        swatch.fore = color_within(rgb, 105, 255);
    if (tone == TONE_MARK || tone == TONE_CHOSEN) {
        swatch.back = kind ? inks_swatch(inks, KIND_AIR, TONE_MARK).block : swatch.block;
        swatch.fore = NO_COLOR;
    }
    // What has power is lit from within.
    if ((tone == TONE_ON || tone == TONE_LIVE) && material->phase == PHASE_SOLID) {
        if (look.colors == 256 && look.light)
            swatch.back = swatch.block;
        else
            swatch.style |= STYLE_REVERSE;
    }
    return swatch;
}

Swatch inks_swatch(Inks *inks, Kind kind, Tone tone) {
    Swatch *swatch = &inks->swatches[kind][tone];
    if (!swatch->known) *swatch = mix_swatch(inks, kind, tone);
    return *swatch;
}

static Phase phase_of(const Inks *inks, Dot dot) {
    return inks->materials.of[dot.kind].phase;
}

// Firmer matter hides looser, and in the same phase what does something hides mere ground.
static int salience(const Inks *inks, Dot dot) {
    const Material *material = &inks->materials.of[dot.kind];
    if (dot.kind == KIND_AIR) return 0;
    const bool wired = material->machine || material->resistance;
    return 1 + 3 * (int)material->phase + (wired ? 2 : material->lively || material->flammability);
}

static bool is_upper_in_front(const Inks *inks, Dot upper, Dot lower) {
    if (upper.kind == lower.kind) return upper.tone > lower.tone;
    return salience(inks, upper) >= salience(inks, lower);
}

static char liquid_glyph(const Material *material, Dot upper, Dot lower) {
    const int eighths = EIGHTHS - lower.hollow + (upper.kind ? EIGHTHS - upper.hollow : 0);
    return (char)(eighths <= 4    ? '_'
                  : eighths <= 8  ? '-'
                  : eighths <= 13 ? '='
                                  : material->glyphs[BOTH]);
}

static char ascii_glyph(const Inks *inks, Dot upper, Dot lower, bool upper_in_front) {
    const Dot front = upper_in_front ? upper : lower, behind = upper_in_front ? lower : upper;
    const Material *material = &inks->materials.of[front.kind];
    if (front.tone >= TONE_LEVEL && !inks->look.colors) {
        const Scale *scale = lens_scale(inks->lens);
        const int level = front.tone - TONE_LEVEL;
        if (level != scale->rest) return scale->levels[level].glyph;
    }
    if (front.kind == KIND_AIR) return ' ';
    if (front.glyph) return front.glyph;
    if (material->phase == PHASE_LIQUID && phase_of(inks, lower) == PHASE_LIQUID)
        return liquid_glyph(material, upper, lower);
    const Phase around = phase_of(inks, behind);
    if (behind.kind == KIND_AIR || (around < material->phase && around <= PHASE_LIQUID))
        return material->glyphs[upper_in_front ? UPPER : LOWER];
    return material->glyphs[BOTH];
}

static Tile ascii_tile(Inks *inks, Dot upper, Dot lower) {
    const bool upper_in_front = is_upper_in_front(inks, upper, lower);
    const Dot front = upper_in_front ? upper : lower, behind = upper_in_front ? lower : upper;
    const Swatch swatch = inks_swatch(inks, front.kind, front.tone);
    const uint8_t glyph = (uint8_t)ascii_glyph(inks, upper, lower, upper_in_front);
    if (glyph == ' ') return (Tile){' ', 0, NO_COLOR, swatch.block};
    const Swatch ground = inks_swatch(inks, behind.kind, behind.tone);
    const bool immersed = behind.kind != front.kind && phase_of(inks, behind) <= PHASE_LIQUID;
    Color back = (Color)(immersed ? ground.back : swatch.back);
    if (behind.kind == KIND_AIR && inks->look.colors == 256) back = ground.block;
    return (Tile){glyph, swatch.style, swatch.fore, back};
}

// Without colours, a full character shows its ASCII glyph in reverse, to tell materials apart.
static Tile bare_block_tile(Inks *inks, Dot upper, Dot lower) {
    Tile tile = ascii_tile(inks, upper, lower);
    if (inks->lens != LENS_NORMAL || tile.glyph == ' ') return tile;
    if (upper.kind && lower.kind)
        tile.style ^= STYLE_REVERSE;
    else
        tile.glyph = upper.kind ? UPPER_HALF : LOWER_HALF;
    return tile;
}

// How many eighths of a character lie below the top of its liquid, if it has one in sight; or 0.
static int waterline(const Inks *inks, Dot upper, Dot lower) {
    if (phase_of(inks, lower) != PHASE_LIQUID || lower.tone > TONE_DEEPEST) return 0;
    if (upper.kind == KIND_AIR) return (EIGHTHS + 1 - lower.hollow) / 2;
    return upper.kind == lower.kind && upper.hollow > 1 ? EIGHTHS - upper.hollow / 2 : 0;
}

static Tile block_tile(Inks *inks, Dot upper, Dot lower) {
    const Swatch high = inks_swatch(inks, upper.kind, upper.tone);
    const Swatch low = inks_swatch(inks, lower.kind, lower.tone);
    const int line = waterline(inks, upper, lower);
    const char mark = (char)(upper.glyph ? upper.glyph : lower.glyph);
    if (mark && phase_of(inks, upper.glyph ? upper : lower) != PHASE_GAS) {
        const Color back = (Color)(upper.glyph ? high.block : low.block);
        return (Tile){(uint8_t)mark, 0, inks->look.colors == 256 ? 16 : 0, back};
    }
    if (line)
        return (Tile){UPPER_HALF + line, low.style & STYLE_BOLD, low.block,
                      upper.kind ? NO_COLOR : high.block};
    if (high.block == NO_COLOR && low.block == NO_COLOR) return BLANK_TILE;
    if (high.block == NO_COLOR)
        return (Tile){LOWER_HALF, low.style & STYLE_BOLD, low.block, NO_COLOR};
    if (low.block == NO_COLOR)
        return (Tile){UPPER_HALF, high.style & STYLE_BOLD, high.block, NO_COLOR};
    if (!upper.kind && !lower.kind && high.block == low.block)
        return (Tile){' ', 0, NO_COLOR, low.block};
    if (high.block != low.block)
        return (Tile){LOWER_HALF, low.style & STYLE_BOLD, low.block, high.block};
    // Some fonts leave a gap around a block, which its own colour behind it hides.
    return (Tile){FULL_BLOCK, low.style & STYLE_BOLD, low.block,
                  low.back == NO_COLOR ? NO_COLOR : low.block};
}

Tile inks_tile(Inks *inks, Dot upper, Dot lower) {
    if (!(upper.kind | upper.tone | lower.kind | lower.tone)) return BLANK_TILE;
    if (!inks->blocks) return ascii_tile(inks, upper, lower);
    return inks->look.colors ? block_tile(inks, upper, lower) : bare_block_tile(inks, upper, lower);
}

Tile inks_sample(Inks *inks, Kind kind, Tone tone) {
    const Dot dot = {.kind = kind, .tone = (uint8_t)tone};
    return inks_tile(inks, dot, dot);
}
