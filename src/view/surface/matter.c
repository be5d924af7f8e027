#include "view/surface/matter.h"

#include "view/color.h"

static int looks_at(const LitDot *at, int dx, int dy) {
    return at->tones->looks[at->dot[dy * at->stride + dx].kind];
}

// Foam and streams show only near the air, or currents would punch holes in a pool.
static bool is_stirred(const LitDot *at) {
    return (at->dot->tone == TONE_FALLING || at->dot->tone == TONE_FOAM) && at->depth < 0.25F;
}

static Rgba liquid_color(const LitDot *at, const ToneColor *tone) {
    const ToneColor *shades = at->tones->of[at->dot->kind];
    if (is_stirred(at)) return tone->color * at->illumination;
    const float depth = at->depth, half = min_float(2.4F * depth, 2);
    Rgba color = half < 1 ? rgba_mix(shades[0].color, shades[1].color, half)
                          : rgba_mix(shades[1].color, shades[2].color, half - 1);
    const float clear = (1 - color[ALPHA]) * (1 - depth);
    color = rgba_mix(color * at->illumination * (1 - 0.5F * depth * depth), at->behind, clear);
    // The surface catches the light.
    if (!(looks_at(at, 0, 1) & (LOOKS_LIQUID | LOOKS_FIRM)))
        color = rgba_mix(color, shades[TONE_FOAM].color * at->illumination, 0.35F);
    return color;
}

static int looks_beside(const LitDot *at, int dx, int dy) {
    return looks_at(at, dx - 1, dy) | looks_at(at, dx + 1, dy) | looks_at(at, dx, dy - 1) |
           looks_at(at, dx, dy + 1);
}

// Water soaks one dot further, but only through what is absorbent.
static float wetness(const LitDot *at) {
    static const Point sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    if (looks_beside(at, 0, 0) & LOOKS_WET) return 1;
    for (const Point *side = sides; side < sides + 4; side++)
        if (looks_at(at, side->x, side->y) & LOOKS_ABSORBENT &&
            looks_beside(at, side->x, side->y) & LOOKS_WET)
            return 0.6F;
    return 0;
}

static Rgba firm_color(const LitDot *at, const ToneColor *tone) {
    Rgba color = tone->color;
    if (at->dot->tone == TONE_FALLING) return color * at->illumination;
    const bool top = !(looks_at(at, 0, 1) & LOOKS_FIRM),
               bottom = !(looks_at(at, 0, -1) & LOOKS_FIRM);
    const bool side = !(looks_at(at, -1, 0) & looks_at(at, 1, 0) & LOOKS_FIRM);
    if (tone->looks & LOOKS_ABSORBENT && at->near_wet)
        color = rgba_mix(color, color * (0.35F + 0.3F * color), wetness(at));
    const float relief = top ? 1.08F : bottom ? 0.8F : 0.96F - 0.14F * at->depth;
    // Glass shows most at its edges.
    const float clear = (1 - tone->color[ALPHA]) * (top || bottom || side ? 0.45F : 1);
    return rgba_mix(color * at->illumination * relief, at->behind, clear);
}

static Rgba matter_color(const LitDot *at) {
    const ToneColor *tone = tones_find(at->tones, *at->dot);
    // Lava is yellow at its surface, and red in its depths.
    if (tone->looks & LOOKS_LIQUID && tone->looks & LOOKS_GLOWING)
        return rgba_mix(tone->color, at->tones->of[at->dot->kind][1].color, 0.45F) *
               (Rgba){1 - 0.08F * at->depth, 1.25F - 0.6F * at->depth, 1, 1};
    if (tone->looks & LOOKS_GLOWING) return tone->color;
    if (tone->looks & LOOKS_LIQUID) return liquid_color(at, tone);
    if (tone->looks & LOOKS_FIRM) return firm_color(at, tone);
    return rgba_mix(at->behind, tone->color * at->illumination, tone->color[ALPHA]);
}

Rgb matter_rgb(const LitDot *at) {
    return rgba_pack(matter_color(at));
}

Rgb matter_in_palette(const Tones *tones, Dot dot, Rgb rgb) {
    const bool own = dot.tone < TONE_AGE && !(tones->looks[dot.kind] & LOOKS_GLOWING);
    return own ? ramp_match(&tones->ramps[dot.kind][dot.tone], rgb) : rgb;
}

Rgb matter_palette_rgb(const LitDot *at, float glow) {
    const Rgb rgb = matter_rgb(at);
    const Rgb glowing = glow > 0.3F ? color_rgb(color_nearest_in_hue(rgb)) : BLACK;
    if (!color_is_grey(glowing)) return glowing;
    const int looks = tones_find(at->tones, *at->dot)->looks;
    if ((looks & (LOOKS_LIQUID | LOOKS_GLOWING)) != LOOKS_LIQUID || is_stirred(at))
        return matter_in_palette(at->tones, *at->dot, rgb);
    // By depth alone, so that deeper is never brighter.
    const float place = at->depth * (0.25F + 0.75F * at->depth) * (RAMP_LENGTH - 1);
    return at->tones->ramps[at->dot->kind][0].colors[(int)place];
}
