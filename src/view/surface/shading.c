#include "view/surface/shading.h"

#include "view/surface/gas.h"
#include "view/surface/matter.h"

enum { FEW_BANDS = 18, MANY_BANDS = 64 };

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

// What a dot would show with no matter in it.
static Rgba air_color(const Shading *shading, Rgba sky, Light light, Rgba smoke, Rgba flame) {
    const Backdrop *backdrop = backdrop_of(shading->style);
    const bool palette = shading->style.palette;
    const Rgba glow = air_glow(shading, light);
    const Rgba haze = glow * (backdrop->haze * (0.4F + 0.75F * glow[ALPHA]));
    Rgba color = rgba_mix(rgba_of(backdrop->cave), sky, light.sky) * (1 - haze[ALPHA]) + haze;
    if (smoke[ALPHA] > 0) {
        const float ambient = 0.75F + 0.25F * light.daylight - 0.3F * glow[ALPHA];
        color = gas_smoke_over(color, smoke, ambient + glow * (palette ? 0.7F : 1.6F));
    }
    return flame[ALPHA] > 0 ? gas_flame_over(color, flame, palette) : color;
}

static void shade_lit(const Shading *shading, int x, int y,
                      Texel texels[PATCH_HEIGHT][PATCH_WIDTH]) {
    const DotGrid *grid = shading->grid;
    const int near =
        looks_around(shading, grid->dots + (y - DOT_BORDER) * grid->stride + x - DOT_BORDER);
    GasBody smoke = {0}, flame = {0};
    if (near & NEAR_SMOKE) gas_blur(grid, shading->tones, x, y, false, &smoke);
    if (near & NEAR_FLAME) gas_blur(grid, shading->tones, x, y, true, &flame);
    for (int row = 0; row < PATCH_HEIGHT; row++) {
        const Rgba sky = sky_color(shading, y + row);
        Light lights[PATCH_WIDTH];
        light_grid_row(shading->light, x, y + row, lights);
        for (int col = 0, index = (y + row) * grid->stride + x; col < PATCH_WIDTH; col++, index++) {
            const Light light = lights[col];
            const Rgba behind =
                air_color(shading, sky, light, smoke.at[row][col], flame.at[row][col]);
            const Dot *dot = grid->dots + index;
            Texel *texel = &texels[row][col];
            texel->dot = *dot;
            texel->color = texel->behind = rgba_pack(behind);
            if (dot->kind == KIND_AIR || shading->tones->looks[dot->kind] & LOOKS_SOFT) continue;
            const LitDot at = {.tones = shading->tones,
                               .dot = dot,
                               .stride = grid->stride,
                               .depth = (float)depth_step(grid->depths[index]) / DEPTH_STEPS,
                               .behind = behind,
                               .illumination = illumination(backdrop_of(shading->style), light),
                               .near_wet = near & LOOKS_WET};
            texel->color = shading->style.palette ? matter_palette_rgb(&at, light.glow[ALPHA])
                                                  : matter_rgb(&at);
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
                texel->color = matter_in_palette(shading->tones, texel->dot, texel->color);
        }
}
