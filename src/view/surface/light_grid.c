#include "view/surface/light_grid.h"

static Light light_between(Light a, Light b, float part) {
    return (Light){rgba_mix(a.glow, b.glow, part), a.sky + (b.sky - a.sky) * part,
                   a.daylight + (b.daylight - a.daylight) * part};
}

void light_grid_row(const LightGrid *light, int x, int y, Light row[PATCH_WIDTH]) {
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
