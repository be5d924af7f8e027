#include "view/surface/light_grid.h"

static Light light_between(Light a, Light b, float part) {
    return (Light){rgba_mix(a.glow, b.glow, part), a.sky + (b.sky - a.sky) * part,
                   a.daylight + (b.daylight - a.daylight) * part};
}

Rgba glow_in_steps(Rgba glow, int steps) {
    enum { HUE_STEPS = 5 };
    const float level = in_steps(glow[ALPHA], steps);
    if (level == 0) return (Rgba){0};
    glow *= 1 / glow[ALPHA];
    return (Rgba){in_steps(glow[0], HUE_STEPS), in_steps(glow[1], HUE_STEPS),
                  in_steps(glow[2], HUE_STEPS), 1} *
           level;
}

bool light_grid_is_even(const LightGrid *light, int x, int y) {
    const int shift = light->shift;
    const Light *first = light->nodes + light_index(light, (x >> shift) - 1, (y >> shift) - 1);
    for (int row = 0; row < (PATCH_HEIGHT >> shift) + 2; row++)
        for (int col = 0; col < (PATCH_WIDTH >> shift) + 2; col++) {
            const Light *node = first + row * light->stride + col;
            if (node->glow[ALPHA] > 0 || node->sky != first->sky ||
                node->daylight != first->daylight)
                return false;
        }
    return true;
}

void light_grid_row(const LightGrid *light, int x, int y, int count, Light *row) {
    const int shift = light->shift, side = 1 << shift, half = side / 2;
    const float step = 1 / (float)side;
    const Light *below =
        light->nodes + light_index(light, (x >> shift) - 1, ((y + half) >> shift) - 1);
    const float up = ((float)((y + half) % side) + 0.5F) * step;
    Light between[PATCH_WIDTH / 2 + 2];
    for (int i = 0; i < ((count - 1 + half) >> shift) + 2; i++)
        between[i] = light_between(below[i], below[i + light->stride], up);
    for (int i = 0; i < count; i++) {
        const Light *left = &between[(i + half) >> shift];
        row[i] = light_between(left[0], left[1], ((float)((i + half) & (side - 1)) + 0.5F) * step);
    }
}
