#include "view/surface/shading.h"

#include "view/color.h"

enum { FEW_BANDS = 18, MANY_BANDS = 64 };
enum { NEAR_WIDTH = PATCH_WIDTH + 2 * DOT_BORDER, NEAR_HEIGHT = PATCH_HEIGHT + 2 * DOT_BORDER };

typedef struct {
    Rgb zenith, horizon, cave;
    float haze;   // how much the air itself shows of a glow
    float shadow; // how much darker matter is far from daylight
} Backdrop;

static const Backdrop *backdrop_of(SurfaceStyle style) {
    static const Backdrop backdrops[2][2] = {
        {{0x0b122c, 0x2e446e, 0x161111, 0.42F, 0.42F},
         {0x101010, 0x2a2a2a, 0x000000, 0.16F, 0.25F}},
        {{0x8fc0ee, 0xe6f1fa, 0x5a504c, 0.6F, 0.3F}, {0xafd7ff, 0xafd7ff, 0x6c6c6c, 0.5F, 0.2F}},
    };
    return &backdrops[style.pale][style.palette];
}

// No band ends within a character.
static Rgba sky_color(const Shading *shading, int y) {
    const Backdrop *backdrop = backdrop_of(shading->style);
    const int bands = shading->style.banded ? FEW_BANDS : MANY_BANDS;
    const int step = shading->style.banded ? 2 : 1;
    const int band = (shading->grid->area.y + y) / step * step * bands / shading->world_height;
    const float down = max_float(0, 1 - (float)band / (float)bands);
    return rgba_mix(rgba_of(backdrop->zenith), rgba_of(backdrop->horizon), down);
}

static Light light_between(Light a, Light b, float part) {
    return (Light){rgba_mix(a.glow, b.glow, part), a.sky + (b.sky - a.sky) * part,
                   a.daylight + (b.daylight - a.daylight) * part};
}

// The light on each dot of one row of a patch, from the four nodes around it.
static void light_row(const LightGrid *light, int x, int y, Light row[PATCH_WIDTH]) {
    const int shift = light->shift, side = 1 << shift, half = side / 2;
    const float step = 1 / (float)side;
    const Light *below =
        light->nodes + light_index(light, (x >> shift) - 1, ((y + half) >> shift) - 1);
    const float up = ((float)((y + half) % side) + 0.5F) * step;
    Light between[PATCH_WIDTH / 2 + 2];
    for (int i = 0; i < (PATCH_WIDTH >> shift) + 2; i++)
        between[i] = light_between(below[i], below[i + light->stride], up);
    for (int i = 0; i < PATCH_WIDTH; i++) {
        const Light *left = &between[(i + half) >> shift];
        row[i] = light_between(left[0], left[1], ((float)((i + half) & (side - 1)) + 0.5F) * step);
    }
}

// The gases around a patch, blurred. Colours are multiplied by their alpha.
typedef struct {
    Rgba smoke[PATCH_HEIGHT][PATCH_WIDTH], flame[PATCH_HEIGHT][PATCH_WIDTH];
} GasBodies;

static void blur_gas(const Shading *shading, const Dot *corner, int glowing,
                     Rgba body[PATCH_HEIGHT][PATCH_WIDTH]) {
    static const float soft[] = {0.1F, 0.24F, 0.32F, 0.24F, 0.1F},
                       sharp[] = {0.04F, 0.22F, 0.48F, 0.22F, 0.04F};
    const float *taps = glowing ? sharp : soft;
    Rgba across[NEAR_HEIGHT][NEAR_WIDTH + 2 * DOT_BORDER] = {0};
    for (int y = 0; y < NEAR_HEIGHT; y++)
        for (int x = 0; x < NEAR_WIDTH; x++) {
            const Dot dot = corner[y * shading->grid->stride + x];
            const int looks = shading->tones->looks[dot.kind];
            if ((looks & (LOOKS_SOFT | LOOKS_GLOWING)) != (LOOKS_SOFT | glowing)) continue;
            Rgba color = tones_find(shading->tones, dot)->color;
            const float alpha = color[ALPHA];
            color[ALPHA] = 1;
            for (int i = 0; i <= 2 * DOT_BORDER; i++) across[y][x + i] += color * (alpha * taps[i]);
        }
    for (int y = 0; y < PATCH_HEIGHT; y++)
        for (int x = 0; x < PATCH_WIDTH; x++) {
            body[y][x] = (Rgba){0};
            for (int i = 0; i <= 2 * DOT_BORDER; i++)
                body[y][x] += across[y + i][x + 2 * DOT_BORDER] * taps[i];
        }
}

static Rgba over_smoke(Rgba behind, Rgba smoke, Rgba illumination) {
    if (smoke[ALPHA] <= 0) return behind;
    // A few scattered cells make a body, and a solid cloud is not much denser.
    const float cover = min_float(1, 3 * smoke[ALPHA] / (1 + 2 * smoke[ALPHA]) * 1.1F);
    return rgba_mix(behind, smoke * illumination * (1 / smoke[ALPHA]), cover);
}

// Thin at its edge, a flame is red; where it is dense, it burns yellow and then white.
static Rgba over_flame(Rgba behind, Rgba flame, bool palette) {
    const float density = flame[ALPHA];
    if (density <= (palette ? 0.07F : 0)) return behind;
    const Rgba hue = flame * (1 / density);
    const float core = max_float(density - 0.3F, 0);
    const Rgba color =
        rgba_mix(hue * hue * hue * hue, hue, min_float(2 * density, 1)) * (1 + 0.35F * core) +
        core * core * (Rgba){1, 0.7F, 1.1F};
    const float cover = min_float(3.2F * density, 1);
    // The palette has deep reds, but nothing between a flame and grey.
    if (palette)
        return color * (Rgba){0.25F + 0.75F * cover, cover * cover * cover, cover * cover * cover};
    return rgba_mix(behind, color, cover);
}

// What shades one dot.
typedef struct {
    const Shading *shading;
    const Dot *dot; // in its grid
    float depth;    // from 0 to 1
    Rgba behind, illumination;
} DotShading;

static int looks_at(const DotShading *at, int dx, int dy) {
    return at->shading->tones->looks[at->dot[dy * at->shading->grid->stride + dx].kind];
}

// Foam and streams show only near the air, or currents would punch holes in a pool.
static bool is_stirred(const DotShading *at) {
    return (at->dot->tone == TONE_FALLING || at->dot->tone == TONE_FOAM) && at->depth < 0.25F;
}

static Rgba liquid_color(const DotShading *at, const ToneColor *tone) {
    const ToneColor *shades = at->shading->tones->of[at->dot->kind];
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

static float wetness(const DotShading *at) {
    if ((looks_at(at, 0, 1) | looks_at(at, -1, 0) | looks_at(at, 1, 0) | looks_at(at, 0, -1)) &
        LOOKS_WET)
        return 1;
    const int further = looks_at(at, 0, 2) | looks_at(at, -1, 1) | looks_at(at, 1, 1) |
                        looks_at(at, -2, 0) | looks_at(at, 2, 0) | looks_at(at, 0, -2);
    return further & LOOKS_WET ? 0.6F : 0;
}

static Rgba firm_color(const DotShading *at, const ToneColor *tone, int looks_near) {
    Rgba color = tone->color;
    if (at->dot->tone == TONE_FALLING) return color * at->illumination;
    const bool top = !(looks_at(at, 0, 1) & LOOKS_FIRM),
               bottom = !(looks_at(at, 0, -1) & LOOKS_FIRM);
    const bool side = !(looks_at(at, -1, 0) & looks_at(at, 1, 0) & LOOKS_FIRM);
    if (tone->looks & LOOKS_ABSORBENT && looks_near & LOOKS_WET)
        color = rgba_mix(color, color * (0.35F + 0.3F * color), wetness(at));
    const float relief = top ? 1.08F : bottom ? 0.8F : 0.96F - 0.14F * at->depth;
    // Glass shows most at its edges.
    const float clear = (1 - tone->color[ALPHA]) * (top || bottom || side ? 0.45F : 1);
    return rgba_mix(color * at->illumination * relief, at->behind, clear);
}

static Rgba matter_color(const DotShading *at, int looks_near) {
    const ToneColor *tone = tones_find(at->shading->tones, *at->dot);
    if (tone->looks & LOOKS_LIQUID && tone->looks & LOOKS_GLOWING)
        return rgba_mix(tone->color, at->shading->tones->of[at->dot->kind][1].color, 0.45F) *
               (Rgba){1 - 0.08F * at->depth, 1.25F - 0.6F * at->depth, 1, 1};
    if (tone->looks & LOOKS_GLOWING) return tone->color;
    if (tone->looks & LOOKS_LIQUID) return liquid_color(at, tone);
    if (tone->looks & LOOKS_FIRM) return firm_color(at, tone, looks_near);
    return rgba_mix(at->behind, tone->color * at->illumination, tone->color[ALPHA]);
}

enum { NEAR_SMOKE = 1 << 8, NEAR_FLAME = 1 << 9 };

// The looks of every dot that could affect the patch, together.
static int looks_around(const Shading *shading, const Dot *corner) {
    int near = 0;
    for (int y = 0; y < NEAR_HEIGHT; y++)
        for (int x = 0; x < NEAR_WIDTH; x++) {
            const int looks = shading->tones->looks[corner[y * shading->grid->stride + x].kind];
            near |= looks;
            if (looks & LOOKS_SOFT) near |= looks & LOOKS_GLOWING ? NEAR_FLAME : NEAR_SMOKE;
        }
    return near;
}

// In a palette, matter keeps to its own ramp of colours unless a glow changes its hue.
static Rgb in_palette(const Shading *shading, Dot dot, Rgb rgb) {
    const bool own = dot.tone < TONE_AGE && !(shading->tones->looks[dot.kind] & LOOKS_GLOWING);
    return own ? ramp_match(&shading->tones->ramps[dot.kind][dot.tone], rgb) : rgb;
}

static Rgb matter_rgb(const DotShading *at, Light light, int looks_near) {
    const Shading *shading = at->shading;
    const Rgb rgb = rgba_pack(matter_color(at, looks_near));
    if (!shading->style.palette) return rgb;
    const Rgb glowing = light.glow[ALPHA] > 0.3F ? color_rgb(color_nearest_in_hue(rgb)) : BLACK;
    if (!color_is_grey(glowing)) return glowing;
    const int looks = tones_find(shading->tones, *at->dot)->looks;
    if ((looks & (LOOKS_LIQUID | LOOKS_GLOWING)) != LOOKS_LIQUID || is_stirred(at))
        return in_palette(shading, *at->dot, rgb);
    return shading->tones->ramps[at->dot->kind][0]
        .colors[(int)(at->depth * at->depth * 8 + at->depth * 2.5F)];
}

// What falls on matter: shadows are a little blue.
static Rgba illumination(const Backdrop *backdrop, Light light) {
    const Rgba shadow = (Rgba){1, 0.98F, 0.86F} * (backdrop->shadow * (1 - light.daylight));
    return (1 - shadow) * (1 - 0.3F * light.glow[ALPHA]) + light.glow;
}

// In a palette, a glow only brightens the air: it has no dim oranges.
static Rgba air_glow(const Shading *shading, Light light) {
    const float level = light.glow[ALPHA];
    if (shading->style.palette || level == 0) return (Rgba){0} + level;
    // Richer than the light itself, or over a blue sky it would be mud.
    return light.glow * (0.45F + light.glow * (0.55F / level));
}

static void shade_lit(const Shading *shading, int x, int y,
                      Texel texels[PATCH_HEIGHT][PATCH_WIDTH]) {
    const DotGrid *grid = shading->grid;
    const Backdrop *backdrop = backdrop_of(shading->style);
    const Dot *corner = grid->dots + (y - DOT_BORDER) * grid->stride + x - DOT_BORDER;
    const int near = looks_around(shading, corner);
    const Rgba cave = rgba_of(backdrop->cave);
    GasBodies gas;
    if (near & NEAR_SMOKE) blur_gas(shading, corner, 0, gas.smoke);
    if (near & NEAR_FLAME) blur_gas(shading, corner, LOOKS_GLOWING, gas.flame);
    for (int row = 0; row < PATCH_HEIGHT; row++) {
        const Rgba sky = sky_color(shading, y + row);
        Light lights[PATCH_WIDTH];
        light_row(shading->light, x, y + row, lights);
        for (int col = 0; col < PATCH_WIDTH; col++) {
            const int index = (y + row) * grid->stride + x + col;
            const Light light = lights[col];
            const Rgba glow = air_glow(shading, light),
                       haze = glow * (backdrop->haze * (0.2F + glow[ALPHA]));
            Rgba behind = rgba_mix(cave, sky, light.sky) * (1 - haze[ALPHA]) + haze;
            if (near & NEAR_SMOKE)
                behind = over_smoke(behind, gas.smoke[row][col],
                                    0.75F + 0.25F * light.daylight - 0.3F * glow[ALPHA] +
                                        glow * (shading->style.palette ? 0.7F : 1.6F));
            if (near & NEAR_FLAME)
                behind = over_flame(behind, gas.flame[row][col], shading->style.palette);
            const Dot *dot = grid->dots + index;
            Texel *texel = &texels[row][col];
            texel->dot = *dot;
            texel->color = texel->behind = rgba_pack(behind);
            if (dot->kind == KIND_AIR || shading->tones->looks[dot->kind] & LOOKS_SOFT) continue;
            const DotShading at = {shading, dot,
                                   (float)depth_step(grid->depths[index]) / DEPTH_STEPS, behind,
                                   illumination(backdrop, light)};
            texel->color = matter_rgb(&at, light, near);
        }
    }
}

void shade_patch(const Shading *shading, int x, int y, Texel texels[PATCH_HEIGHT][PATCH_WIDTH]) {
    if (shading->style.lit) {
        shade_lit(shading, x, y, texels);
        return;
    }
    for (int row = 0; row < PATCH_HEIGHT; row++)
        for (int col = 0; col < PATCH_WIDTH; col++) {
            Texel *texel = &texels[row][col];
            *texel = texel_clear(shading->style);
            texel->dot = shading->grid->dots[(y + row) * shading->grid->stride + x + col];
            if (texel->dot.kind == KIND_AIR && !texel->dot.tone) continue;
            texel->color = rgba_pack(tones_find(shading->tones, texel->dot)->color);
            if (shading->style.palette)
                texel->color = in_palette(shading, texel->dot, texel->color);
        }
}
