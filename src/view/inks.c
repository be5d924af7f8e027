#include "view/inks.h"

#include "view/lens.h"

#include <string.h>

enum { DARKEST = 14, CONTRAST = 42, PALE = 150 }; // lumas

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
    memset(inks->recent, 0, sizeof inks->recent);
    return true;
}

// With few colours, a material keeps only the tones that tell of something.
static Tone plain_tone(const Material *material, Tone tone) {
    if (tone >= TONE_SHADE && tone < TONE_MOVING && material->phase >= PHASE_POWDER) return tone;
    if (material->phase == PHASE_LIQUID && (tone <= TONE_FILM || tone == TONE_NAME))
        return TONE_SECOND;
    if (material->phase == PHASE_GAS && material->life && tone <= TONE_DEEPEST)
        return tone <= TONE_SECOND ? TONE_FIRST : TONE_THIRD;
    return tone <= TONE_FOAM ? TONE_MOVING : tone;
}

static Rgb tone_rgb(const Inks *inks, Kind kind, Tone tone) {
    const Material *material = &inks->materials.of[kind];
    const bool plain = inks->look.colors < 256;
    if (tone >= TONE_LEVEL) {
        const Scale *scale = lens_scale(inks->lens);
        const int level = (int)tone - TONE_LEVEL;
        // Where a lens has nothing to show, fluids are still darker than what holds them.
        const bool fluid = kind != KIND_AIR && material->phase <= PHASE_LIQUID;
        return rgb_mix(scale->levels[level].rgb, BLACK, fluid && level == scale->rest ? 45 : 0);
    }
    if (tone == TONE_MARK) return MARK_RGB;
    if (tone == TONE_VEIL) return inks->look.light ? 0xdadada : 0x303030;
    return shade_rgb(material, plain ? plain_tone(material, tone) : tone);
}

static Swatch simple_swatch(int fore, int block, uint8_t style) {
    return (Swatch){(Color)fore, NO_COLOR, (Color)fore, (Color)block, style, true};
}

static Swatch basic_swatch(Look look, Rgb rgb) {
    enum { YELLOW = 3 };
    const Color color = color_basic(rgb, look.light);
    // Yellow on white can hardly be read, so where it can it goes behind the glyph.
    if (look.light && color == YELLOW) return (Swatch){NO_COLOR, YELLOW, 0, YELLOW, 0, true};
    if (look.colors > 8 || color < 8) return simple_swatch(color, color, 0);
    // Bold stands in for bright, but bold black may not show at all.
    if (color == 8) return simple_swatch(NO_COLOR, look.light ? 0 : 7, 0);
    return simple_swatch(color - 8, color - 8, STYLE_BOLD);
}

// On a dark terminal, what lies behind a material's glyph.
static Color shadow_color(const Material *material, Rgb rgb) {
    enum { OCHRE = 94, SOOT = 235 };
    if (material->glows && material->phase == PHASE_LIQUID)
        return color_within(rgb_mix(material->colors[1], BLACK, 20), 8, 125);
    if (material->glows) return color_within(rgb_deepen(material->colors[SHADES - 1]), 8, 90);
    // There is no dark brown, and dark red or olive would pass for other materials.
    if (rgb_is_brown(rgb)) return rgb_luma(material->colors[1]) > PALE ? OCHRE : SOOT;
    if (material->phase == PHASE_LIQUID) return color_within(rgb_mix(rgb, BLACK, 35), 8, 80);
    return color_within(rgb_deepen(rgb), 8, 90);
}

static Swatch light_swatch(const Material *backing, Rgb rgb) {
    enum { TAN = 180 };
    // The nearest pale colour to a light brown is pink.
    const bool tan =
        backing && !backing->glows && rgb_is_brown(rgb) && rgb_luma(backing->colors[1]) > 110;
    const Color fore = color_within(rgb_mix(rgb, BLACK, rgb_luma(rgb) / 7), 0, tan ? 120 : 150);
    Swatch swatch = simple_swatch(fore, color_within(rgb, DARKEST, 225), 0);
    const int least = rgb_luma(color_rgb(fore)) + CONTRAST;
    if (backing)
        swatch.back = (Color)(tan ? TAN : color_within(rgb_mix(rgb, WHITE, 35), least, 235));
    return swatch;
}

static Swatch dark_swatch(const Material *backing, Rgb rgb) {
    const Color back = (Color)(backing ? shadow_color(backing, rgb) : NO_COLOR);
    const int least = max_int((backing ? rgb_luma(color_rgb(back)) : 0) + CONTRAST, 70);
    Swatch swatch =
        simple_swatch(color_within(rgb, least, 255), color_within(rgb, DARKEST, 255), 0);
    swatch.back = back;
    return swatch;
}

// A glyph must stand out from the terminal's background, and from its own. It has one only if
// it is given a material to take it from.
static Swatch rich_swatch(Look look, const Material *backing, Rgb rgb) {
    Swatch swatch = look.light ? light_swatch(backing, rgb) : dark_swatch(backing, rgb);
    // A pale powder would look muddy on a dark ground, so it is its own, with its grains as specks.
    if (backing && backing->phase == PHASE_POWDER && rgb_luma(backing->colors[1]) > PALE) {
        swatch.back = swatch.block;
        swatch.inlay = color_within(rgb_deepen(backing->colors[0]), 60, 110);
    }
    return swatch;
}

static bool has_back(const Material *material, Tone tone) {
    return material->phase != PHASE_GAS && tone != TONE_MOVING && tone != TONE_FOAM &&
           tone != TONE_FILM && tone != TONE_GHOST && tone != TONE_OFF;
}

static bool is_powered(const Material *material, Tone tone) {
    return (tone == TONE_ON || tone == TONE_LIVE) && material->phase == PHASE_SOLID;
}

// Filled with its colour, whatever the material, so that it stands out.
static Swatch filled_swatch(Look look, Rgb rgb) {
    Swatch swatch = rich_swatch(look, NULL, rgb);
    swatch.back = swatch.block;
    swatch.inlay = color_within(rgb_luma(rgb) > 100 ? BLACK : WHITE, 0, 255);
    return swatch;
}

// Words need more contrast than grains do.
static Color name_color(Look look, Rgb rgb) {
    if (!look.light) return color_within(rgb, 105, 255);
    return color_within(rgb_luma(rgb) > PALE ? rgb_deepen(rgb) : rgb, 0, 125);
}

static Swatch mix_swatch(const Inks *inks, Kind kind, Tone tone) {
    const Look look = inks->look;
    const Material *material = &inks->materials.of[kind];
    Swatch swatch = simple_swatch(NO_COLOR, NO_COLOR, 0);
    if (kind == KIND_AIR && tone < TONE_VEIL) return swatch;
    const Rgb rgb = tone_rgb(inks, kind, tone);
    const bool marked = tone == TONE_MARK || tone == TONE_CHOSEN;
    if (look.colors < 256) {
        if (look.colors && tone != TONE_VEIL) swatch = basic_swatch(look, rgb);
        if (look.colors && marked) swatch.style |= STYLE_REVERSE;
        if (is_powered(material, tone)) swatch.style |= STYLE_REVERSE;
        return swatch;
    }
    const bool level = tone >= TONE_LEVEL;
    const bool astir = level && (int)tone - TONE_LEVEL != lens_scale(inks->lens)->rest;
    if (marked || astir || is_powered(material, tone)) return filled_swatch(look, rgb);
    swatch = rich_swatch(look, !level && has_back(material, tone) ? material : NULL, rgb);
    // The nearest colours alone could make a deeper band the brighter.
    if (material->phase == PHASE_LIQUID && tone > TONE_FIRST && tone <= TONE_DEEPEST)
        swatch.block =
            color_within(rgb, DARKEST, rgb_luma(color_rgb(mix_swatch(inks, kind, tone - 1).block)));
    if (tone == TONE_NAME) swatch.fore = name_color(look, rgb);
    return swatch;
}

Swatch inks_swatch(Inks *inks, Kind kind, Tone tone) {
    Swatch *swatch = &inks->swatches[kind][tone];
    if (!swatch->known) *swatch = mix_swatch(inks, kind, tone);
    return *swatch;
}
