#include "view/color_cache.h"

#include "view/heatmap.h"

#include <string.h>

enum { DARKEST = 14, CONTRAST = 42, PALE = 150 }; // lumas

bool color_cache_prepare(ColorCache *colors, const Materials *materials, Display display,
                         Glyphs glyphs, Lens lens) {
    const size_t size = materials->count * sizeof(Material);
    const bool blocks = glyphs == GLYPHS_BLOCKS && display.unicode;
    const bool same = display.colors == colors->display.colors &&
                      display.light == colors->display.light && lens == colors->lens &&
                      blocks == colors->blocks && materials->count == colors->materials.count &&
                      memcmp((const char *)materials->of, (char *)colors->materials.of, size) == 0;
    colors->display = display;
    if (same) return false;
    colors->lens = lens;
    colors->blocks = blocks;
    colors->materials.count = materials->count;
    memcpy(colors->materials.of, materials->of, size);
    memset(colors->tones, 0, materials->count * sizeof colors->tones[0]);
    memset(colors->recent, 0, sizeof colors->recent);
    return true;
}

// With few colours, a material keeps only the tones that show its state.
static Tone plain_tone(const Material *material, Tone tone) {
    if (tone >= TONE_SHADE && tone < TONE_MOVING && material->phase >= PHASE_POWDER) return tone;
    if (material->phase == PHASE_LIQUID && (tone <= TONE_FILM || tone == TONE_NAME))
        return TONE_SECOND;
    if (material->phase == PHASE_GAS && material->life && tone <= TONE_DEEPEST)
        return tone <= TONE_SECOND ? TONE_FIRST : TONE_THIRD;
    return tone <= TONE_FOAM ? TONE_MOVING : tone;
}

static Rgb tone_rgb(const ColorCache *colors, Kind kind, Tone tone) {
    const Material *material = &colors->materials.of[kind];
    const bool plain = colors->display.colors < 256;
    if (tone >= TONE_LEVEL) {
        const HeatmapScale *scale = heatmap_scale(colors->lens);
        const int level = (int)tone - TONE_LEVEL;
        // Where a lens has nothing to show, fluids are still darker than what holds them.
        const bool fluid = kind != KIND_AIR && material->phase <= PHASE_LIQUID;
        return rgb_mix(scale->levels[level].rgb, BLACK, fluid && level == scale->rest ? 45 : 0);
    }
    if (tone == TONE_MARK) return MARK_RGB;
    if (tone == TONE_BRUSH) return colors->display.light ? 0xdadada : 0x303030;
    return shade_rgb(material, plain ? plain_tone(material, tone) : tone);
}

static ToneColors simple_colors(int fore, int block, uint8_t style) {
    return (ToneColors){(Color)fore, NO_COLOR, (Color)fore, (Color)block, style, true};
}

static ToneColors basic_colors(Display display, Rgb rgb) {
    enum { YELLOW = 3 };
    const Color color = color_basic(rgb, display.light);
    // Yellow on white can hardly be read, so where it can it goes behind the glyph.
    if (display.light && color == YELLOW) return (ToneColors){NO_COLOR, YELLOW, 0, YELLOW, 0, true};
    if (display.colors > 8 || color < 8) return simple_colors(color, color, 0);
    // Bold stands in for bright, but bold black may not show at all.
    if (color == 8) return simple_colors(NO_COLOR, display.light ? 0 : 7, 0);
    return simple_colors(color - 8, color - 8, STYLE_BOLD);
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

static ToneColors light_colors(const Material *backing, Rgb rgb) {
    enum { TAN = 180 };
    // The nearest pale colour to a light brown is pink.
    const bool tan =
        backing && !backing->glows && rgb_is_brown(rgb) && rgb_luma(backing->colors[1]) > 110;
    const Color fore = color_within(rgb_mix(rgb, BLACK, rgb_luma(rgb) / 7), 0, tan ? 120 : 150);
    ToneColors toned = simple_colors(fore, color_within(rgb, DARKEST, 225), 0);
    const int least = rgb_luma(color_rgb(fore)) + CONTRAST;
    if (backing)
        toned.back = (Color)(tan ? TAN : color_within(rgb_mix(rgb, WHITE, 35), least, 235));
    return toned;
}

static ToneColors dark_colors(const Material *backing, Rgb rgb) {
    const Color back = (Color)(backing ? shadow_color(backing, rgb) : NO_COLOR);
    const int least = max_int((backing ? rgb_luma(color_rgb(back)) : 0) + CONTRAST, 70);
    ToneColors toned =
        simple_colors(color_within(rgb, least, 255), color_within(rgb, DARKEST, 255), 0);
    toned.back = back;
    return toned;
}

// A glyph must stand out from the terminal's background, and from its own. It has one only if
// it is given a material to take it from.
static ToneColors rich_colors(Display display, const Material *backing, Rgb rgb) {
    ToneColors toned = display.light ? light_colors(backing, rgb) : dark_colors(backing, rgb);
    // A pale powder would look muddy on a dark ground, so it is its own, with its grains as specks.
    if (backing && backing->phase == PHASE_POWDER && rgb_luma(backing->colors[1]) > PALE) {
        toned.back = toned.block;
        toned.inlay = color_within(rgb_deepen(backing->colors[0]), 60, 110);
    }
    return toned;
}

static bool has_back(const Material *material, Tone tone) {
    return material->phase != PHASE_GAS && tone != TONE_MOVING && tone != TONE_FOAM &&
           tone != TONE_FILM && tone != TONE_PREVIEW && tone != TONE_OFF;
}

static bool is_powered(const Material *material, Tone tone) {
    return (tone == TONE_ON || tone == TONE_LIVE) && material->phase == PHASE_SOLID;
}

// Filled with its colour, whatever the material, so that it stands out.
static ToneColors filled_colors(Display display, Rgb rgb) {
    ToneColors toned = rich_colors(display, NULL, rgb);
    toned.back = toned.block;
    toned.inlay = color_within(rgb_luma(rgb) > 100 ? BLACK : WHITE, 0, 255);
    return toned;
}

// Words need more contrast than grains do.
static Color name_color(Display display, Rgb rgb) {
    if (!display.light) return color_within(rgb, 105, 255);
    return color_within(rgb_luma(rgb) > PALE ? rgb_deepen(rgb) : rgb, 0, 125);
}

static ToneColors mix_colors(const ColorCache *colors, Kind kind, Tone tone) {
    const Display display = colors->display;
    const Material *material = &colors->materials.of[kind];
    ToneColors toned = simple_colors(NO_COLOR, NO_COLOR, 0);
    if (kind == KIND_AIR && tone < TONE_BRUSH) return toned;
    const Rgb rgb = tone_rgb(colors, kind, tone);
    const bool marked = tone == TONE_MARK || tone == TONE_SELECTED;
    if (display.colors < 256) {
        if (display.colors && tone != TONE_BRUSH) toned = basic_colors(display, rgb);
        if (display.colors && marked) toned.style |= STYLE_REVERSE;
        if (is_powered(material, tone)) toned.style |= STYLE_REVERSE;
        return toned;
    }
    const bool level = tone >= TONE_LEVEL;
    const bool active = level && (int)tone - TONE_LEVEL != heatmap_scale(colors->lens)->rest;
    if (marked || active || is_powered(material, tone)) return filled_colors(display, rgb);
    toned = rich_colors(display, !level && has_back(material, tone) ? material : NULL, rgb);
    // The nearest colours alone could make a deeper band the brighter.
    if (material->phase == PHASE_LIQUID && tone > TONE_FIRST && tone <= TONE_DEEPEST)
        toned.block = color_within(rgb, DARKEST,
                                   rgb_luma(color_rgb(mix_colors(colors, kind, tone - 1).block)));
    if (tone == TONE_NAME) toned.fore = name_color(display, rgb);
    return toned;
}

ToneColors color_cache_get(ColorCache *colors, Kind kind, Tone tone) {
    ToneColors *toned = &colors->tones[kind][tone];
    if (!toned->known) *toned = mix_colors(colors, kind, tone);
    return *toned;
}
