#include "view/surface/gas.h"

// The weights at a distance of 0, 1 and 2 dots.
static const float smoke_taps[] = {0.32F, 0.24F, 0.1F}, flame_taps[] = {0.48F, 0.22F, 0.04F};

// The blur stops at anything firm, or a gas would seem to pass through a thin wall.
static float far_tap(const Tones *tones, const float *taps, Dot between) {
    return tones->looks[between.kind] & LOOKS_FIRM ? 0 : taps[2];
}

void gas_blur(const DotGrid *grid, const Tones *tones, int x, int y, bool flames, GasBody *body) {
    const float *taps = flames ? flame_taps : smoke_taps;
    const int wanted = LOOKS_SOFT | (flames ? LOOKS_GLOWING : 0), up = grid->stride;
    Rgba across[NEAR_HEIGHT][NEAR_WIDTH + 2 * DOT_BORDER] = {0};
    for (int row = 0; row < NEAR_HEIGHT; row++) {
        const Dot *dot = grid->dots + (y - DOT_BORDER + row) * up + x - DOT_BORDER;
        for (int col = 0; col < NEAR_WIDTH; col++, dot++) {
            if ((tones->looks[dot->kind] & (LOOKS_SOFT | LOOKS_GLOWING)) != wanted) continue;
            Rgba color = tones_find(tones, *dot)->color, *sums = &across[row][col + DOT_BORDER];
            const float alpha = color[ALPHA];
            color[ALPHA] = 1;
            color *= alpha;
            sums[0] += color * taps[0];
            sums[-1] += color * taps[1];
            sums[1] += color * taps[1];
            if (col > 0) sums[-2] += color * far_tap(tones, taps, dot[-1]);
            if (col < NEAR_WIDTH - 1) sums[2] += color * far_tap(tones, taps, dot[1]);
        }
    }
    for (int row = 0; row < PATCH_HEIGHT; row++)
        for (int col = 0, at = 2 * DOT_BORDER; col < PATCH_WIDTH; col++, at++) {
            const Dot *dot = grid->dots + (y + row) * up + x + col;
            body->at[row][col] = across[row + 2][at] * taps[0] +
                                 (across[row + 1][at] + across[row + 3][at]) * taps[1] +
                                 across[row][at] * far_tap(tones, taps, dot[-up]) +
                                 across[row + 4][at] * far_tap(tones, taps, dot[up]);
        }
}

Rgba gas_smoke_over(Rgba behind, Rgba smoke, Rgba illumination) {
    // A few scattered cells make a body, and a solid cloud is not much denser.
    const float cover = min_float(1, 3 * smoke[ALPHA] / (1 + 2 * smoke[ALPHA]) * 1.1F);
    return rgba_mix(behind, smoke * illumination * (1 / smoke[ALPHA]), cover);
}

// Thin at its edge, a flame is red; where it is dense, it burns yellow and then white.
Rgba gas_flame_over(Rgba behind, Rgba flame, bool palette) {
    const float density = flame[ALPHA];
    if (palette && density < 0.07F) return behind;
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
