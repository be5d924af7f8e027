#include "view/surface/tones.h"

#include <string.h>

// From the material's first colour, at 0, to its last.
static Rgb ramp_rgb(const Material *material, int percent) {
    const int half = percent >= 50;
    return rgb_mix(material->colors[half], material->colors[half + 1], 2 * percent - 100 * half);
}

Rgb tone_rgb(const Material *material, Tone tone) {
    static const Rgb embers[GLOWS] = {0x872000, 0xaf1000, 0xd73000, 0xff5f00, 0xffaf00, 0xffff87};
    const Rgb own = material->colors[0];
    if (tone < TONE_AGE) return material->colors[tone - TONE_SHADE];
    if (tone < TONE_FALLING) return ramp_rgb(material, 100 * (int)(tone - TONE_AGE) / (AGES - 1));
    switch (tone) {
    case TONE_FALLING: return own;
    case TONE_FOAM: return rgb_mix(own, material->glows ? 0xffff5f : WHITE, 70);
    case TONE_FROST: return rgb_mix(own, 0xafd7ff, 60);
    case TONE_LIVE: return rgb_mix(own, 0xffff5f, 85);
    case TONE_OFF: return rgb_mix(own, BLACK, material->machine == MACHINE_LAMP ? 62 : 30);
    case TONE_ON: return rgb_mix(own, WHITE, 15);
    default: return rgb_mix(own, embers[tone - TONE_GLOW], tone == TONE_GLOW ? 60 : 92);
    }
}

static bool has_tag(const Materials *materials, Kind kind, const char *name) {
    for (int tag = 0; tag < materials->tag_count; tag++)
        if (strcmp(materials->tags[tag], name) == 0)
            return materials_match(materials, (Selector)(SELECT_TAG + tag), kind);
    return false;
}

static int material_looks(const Materials *materials, Kind kind) {
    enum { SEE_THROUGH = 60 };
    const Material *material = &materials->of[kind];
    const int glowing = material->glows ? LOOKS_GLOWING : 0;
    if (kind == KIND_AIR) return 0;
    // Sparks and beams, which the wind does not carry, stay sharp.
    if (material->phase == PHASE_GAS) return glowing | (material->drag ? LOOKS_SOFT : 0);
    if (material->phase == PHASE_LIQUID)
        return LOOKS_LIQUID | (glowing ? glowing | LOOKS_OPAQUE : 0) |
               (has_tag(materials, kind, "wet") ? LOOKS_WET : 0);
    const int firm =
        LOOKS_FIRM | glowing | (has_tag(materials, kind, "soil") ? LOOKS_ABSORBENT : 0);
    if (material->transparency >= SEE_THROUGH) return firm;
    // Rock and earth make caves. The sky still shows under a tree, a bridge or a wire.
    const bool ground = material->phase == PHASE_SOLID && !material->structure &&
                        !material->flammability && !material->machine && !material->resistance;
    return firm | LOOKS_OPAQUE | (ground ? LOOKS_ROOF : 0);
}

static float emission(const Material *material, Tone tone) {
    if (tone == TONE_ON && material->machine == MACHINE_LAMP) return 1.6F;
    if (tone > TONE_GLOW && tone < TONE_OFF) return 0.12F * (float)(tone - TONE_GLOW);
    if (!material->glows) return 0;
    // Most of a fire's light comes from what burns, which does not flicker as its flames do.
    if (material->phase == PHASE_GAS) return 0.55F;
    // A cold liquid only shimmers.
    return material->phase == PHASE_LIQUID && material->heat <= 0 ? 0.15F : 1.4F;
}

static ToneColor tone_color(const Material *material, Tone tone, int looks) {
    ToneColor result = {rgba_of(tone_rgb(material, tone)), emission(material, tone), 0};
    const bool hot = tone >= TONE_GLOW && tone < TONE_OFF;
    result.color[ALPHA] = hot ? 1 : 1 - (float)material->transparency / 100;
    // A gas thins as it ages.
    if (tone >= TONE_AGE && tone < TONE_FALLING)
        result.color[ALPHA] *= 1 - 0.12F * (float)(tone - TONE_AGE);
    if (hot || tone == TONE_ON || tone == TONE_LIVE) looks |= LOOKS_GLOWING;
    // A shadow that flickered under every stream would cost more to send than the stream.
    if (tone == TONE_FALLING || tone == TONE_FOAM) looks &= ~LOOKS_OPAQUE;
    result.looks = (uint8_t)looks;
    return result;
}

static ToneColor level_color(const Material *material, Lens lens, int level) {
    const HeatmapScale *scale = heatmap_scale(lens);
    // Where a heatmap has nothing to show, fluids are still darker than what holds them.
    const bool dim = material->phase <= PHASE_LIQUID && level == scale->rest;
    return (ToneColor){.color = rgba_of(rgb_mix(scale->levels[level].rgb, BLACK, dim ? 45 : 0))};
}

// Shades share a ramp, unless they are different hues like a flower's.
static PaletteRamp shade_ramp(const Material *material, int shade) {
    enum { OTHER_HUE = 12000 };
    const Rgb *colors = material->colors;
    if (material->phase == PHASE_LIQUID) return ramp_through(colors[0], colors[1], colors[2]);
    const Rgb own = rgb_distance(colors[shade], colors[1]) > OTHER_HUE ? colors[shade] : colors[1];
    return ramp_through(rgb_mix(own, WHITE, 15), own, rgb_mix(own, BLACK, 25));
}

bool tones_prepare(Tones *tones, const Materials *materials, Lens lens, bool ramps) {
    tones_free(tones);
    tones->of = calloc((size_t)materials->count, sizeof *tones->of);
    if (ramps) tones->ramps = calloc((size_t)materials->count, sizeof *tones->ramps);
    if (!tones->of || (ramps && !tones->ramps)) return false;
    for (int kind = 0; kind < materials->count; kind++) {
        const Material *material = &materials->of[kind];
        tones->looks[kind] = (uint8_t)material_looks(materials, (Kind)kind);
        for (Tone tone = TONE_SHADE; tone < TONE_LEVEL && kind != KIND_AIR; tone++)
            tones->of[kind][tone] = tone_color(material, tone, tones->looks[kind]);
        for (int shade = 0; shade < SHADES && ramps; shade++)
            tones->ramps[kind][shade] = shade_ramp(material, shade);
        for (int level = 0; level < LEVELS && lens != LENS_NORMAL; level++)
            tones->of[kind][TONE_LEVEL + level] = level_color(material, lens, level);
    }
    return true;
}

void tones_free(Tones *tones) {
    free(tones->of);
    free(tones->ramps);
    *tones = (Tones){0};
}
