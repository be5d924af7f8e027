#include "view/surface/shading.h"

#include "view/surface/gas.h"
#include "view/surface/matter.h"

enum { FEW_BANDS = 18, MANY_BANDS = 64 }; // of the sky
enum { FEW_GLOWS = 11, FEW_SMOKES = 14 };

typedef struct {
    Rgb zenith, horizon, cave;
    float haze;   // how much the air itself shows of a glow
    float shadow; // how much darker matter is far from daylight
} Backdrop;

static const Backdrop *backdrop_of(SurfaceStyle style) {
    static const Backdrop backdrops[2][2] = {
        {{0x0b122c, 0x2e446e, 0x161111, 0.42F, 0.42F},
         {0x101010, 0x2a2a2a, 0x000000, 0.16F, 0.25F}},
        {{0x8fc0ee, 0xe6f1fa, 0x5a504c, 0.6F, 0.3F}, {0xafd7ff, 0xafd7ff, 0x6c6c6c, 0.12F, 0.2F}},
    };
    return &backdrops[style.pale][style.palette];
}

// Bands end between characters: a world that has room for it may be shown four dots to each.
static Rgba sky_color(const Shading *shading, int y) {
    const Backdrop *backdrop = backdrop_of(shading->style);
    const int bands = shading->style.banded ? FEW_BANDS : MANY_BANDS;
    const int step = !shading->style.banded ? 1 : shading->world_height < 4 * bands ? 2 : 4;
    const int band = (shading->grid->area.y + y) / step * step * bands / shading->world_height;
    const float down = max_float(0, 1 - (float)band / (float)bands);
    return rgba_mix(rgba_of(backdrop->zenith), rgba_of(backdrop->horizon), down);
}

enum { NEAR_SMOKE = 1 << 8, NEAR_FLAME = 1 << 9 };

// The looks of every dot that could affect the patch, together.
static int looks_around(const Shading *shading, const Dot *corner) {
    int near = 0;
    for (int y = 0; y < NEAR_HEIGHT; y++)
        for (int x = 0; x < NEAR_WIDTH; x++) {
            const int looks = shading->tones->looks[corner[y * shading->grid->stride + x].kind];
            const int gas = looks & (LOOKS_SOFT | LOOKS_GLOWING);
            near |= looks | (gas == LOOKS_SOFT) * NEAR_SMOKE |
                    (gas == (LOOKS_SOFT | LOOKS_GLOWING)) * NEAR_FLAME;
        }
    return near;
}

// What falls on matter: shadows are a little blue.
static Rgba illumination(const Backdrop *backdrop, const Light *light) {
    const Rgba shadow = (Rgba){1, 0.98F, 0.86F} * (backdrop->shadow * (1 - light->daylight));
    return (1 - shadow) * (1 - 0.3F * light->glow[ALPHA]) + light->glow;
}

// In a palette, a glow only brightens the air: it has no dim oranges.
static Rgba air_glow(const Shading *shading, const Light *light) {
    const float level = light->glow[ALPHA];
    if (shading->style.palette || level == 0) return (Rgba){0} + level;
    // Richer than the light itself, or over a blue sky it would be mud.
    return light->glow * (0.45F + light->glow * (0.55F / level));
}

// What a dot would show with no matter in it.
static Rgba air_color(const Shading *shading, Rgba sky, const Light *light, Rgba smoke,
                      Rgba flame) {
    const Backdrop *backdrop = backdrop_of(shading->style);
    const bool palette = shading->style.palette;
    const Rgba glow = air_glow(shading, light);
    const Rgba haze = glow * (backdrop->haze * (0.4F + 0.75F * glow[ALPHA]));
    Rgba color = rgba_mix(rgba_of(backdrop->cave), sky, light->sky) * (1 - haze[ALPHA]) + haze;
    if (smoke[ALPHA] > 0 && shading->style.banded)
        smoke *= in_steps(smoke[ALPHA], FEW_SMOKES) / smoke[ALPHA];
    if (smoke[ALPHA] > 0) {
        const float ambient = 0.75F + 0.25F * light->daylight - 0.3F * glow[ALPHA];
        color = gas_smoke_over(color, smoke, ambient + glow * (palette ? 0.7F : 1.6F));
    }
    return flame[ALPHA] > 0 ? gas_flame_over(color, flame, palette && !shading->style.pale) : color;
}

// Only the top of a pool shows a level: a part-full cell under another liquid has no gap to show.
static Dot shown_dot(const Shading *shading, const Dot *dot) {
    Dot shown = *dot;
    if (shown.hollow && shown.tone != TONE_FALLING &&
        shading->tones->looks[dot[shading->grid->stride].kind] & LOOKS_LIQUID)
        shown.hollow = 0;
    return shown;
}

// What is the same for a whole patch.
typedef struct {
    int near;  // as from looks_around
    bool even; // in its light, and with no gas
    GasBody smoke, flame;
} PatchShading;

static void shade_row(const Shading *shading, const PatchShading *patch, int x, int y,
                      Texel *texels) {
    const DotGrid *grid = shading->grid;
    const Rgba sky = sky_color(shading, y), none = {0};
    const int row = y % PATCH_HEIGHT;
    const uint8_t *depths = grid->depths + y * grid->stride + x;
    LitDot at = {.tones = shading->tones,
                 .dot = grid->dots + y * grid->stride + x,
                 .stride = grid->stride,
                 .near_wet = patch->near & LOOKS_WET};
    Light lights[PATCH_WIDTH];
    Rgb behind = BLACK;
    light_grid_row(shading->light, x, y, patch->even ? 1 : PATCH_WIDTH, lights);
    for (int col = 0; col < PATCH_WIDTH; col++, at.dot++) {
        Light *light = &lights[patch->even ? 0 : col];
        if (shading->style.banded && light->glow[ALPHA] > 0)
            light->glow = glow_in_steps(light->glow, FEW_GLOWS);
        if (col == 0 || !patch->even) {
            at.behind = air_color(shading, sky, light,
                                  patch->near & NEAR_SMOKE ? patch->smoke.at[row][col] : none,
                                  patch->near & NEAR_FLAME ? patch->flame.at[row][col] : none);
            at.illumination = illumination(backdrop_of(shading->style), light);
            behind = rgba_pack(at.behind);
        }
        texels[col].dot = shown_dot(shading, at.dot);
        texels[col].color = texels[col].behind = behind;
        if (at.dot->kind == KIND_AIR || shading->tones->looks[at.dot->kind] & LOOKS_SOFT) continue;
        at.depth = (float)depth_step(depths[col]) * (1.0F / DEPTH_STEPS);
        texels[col].color =
            shading->style.palette ? matter_palette_rgb(&at, light->glow[ALPHA]) : matter_rgb(&at);
    }
}

static void shade_lit(const Shading *shading, int x, int y,
                      Texel texels[PATCH_HEIGHT][PATCH_WIDTH]) {
    const DotGrid *grid = shading->grid;
    PatchShading patch;
    patch.near =
        looks_around(shading, grid->dots + (y - DOT_BORDER) * grid->stride + x - DOT_BORDER);
    patch.even = !(patch.near & LOOKS_SOFT) && light_grid_is_even(shading->light, x, y);
    if (patch.near & NEAR_SMOKE) gas_blur(grid, shading->tones, x, y, false, &patch.smoke);
    if (patch.near & NEAR_FLAME) gas_blur(grid, shading->tones, x, y, true, &patch.flame);
    for (int row = 0; row < PATCH_HEIGHT; row++)
        shade_row(shading, &patch, x, y + row, texels[row]);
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
            texel->dot = shown_dot(shading, shading->grid->dots +
                                                (y + row) * shading->grid->stride + x + col);
            if (texel->dot.kind == KIND_AIR && !texel->dot.tone) continue;
            texel->color = rgba_pack(tones_find(shading->tones, texel->dot)->color);
            if (shading->style.palette)
                texel->color = matter_in_palette(shading->tones, texel->dot, texel->color);
        }
}
