#include "view/surface/daylight.h"

static const float ROUND_CORNERS = 0.9F, INTO_GROUND = 0.8F; // what is left after one node

static float passing(const LightGrid *light, int at) {
    return light->exact[at].sky * light->blocks[at].open;
}

// The sky shows behind a heap of sand, but daylight only soaks into it from the air.
static void soak(LightGrid *light, int at, float beside) {
    Light *node = &light->exact[at];
    const float own = light->blocks[at].clear > 0 ? node->sky : 0;
    node->daylight = max_float(max_float(node->daylight, own), beside * INTO_GROUND);
}

// Along a row, to the right and then back.
static void spread_sideways(LightGrid *light, int row) {
    const int first = light_index(light, 0, row), last = first + light->cols - 1;
    Light *nodes = light->exact;
    for (int step = 1, at = first; step >= -1; step -= 2)
        for (int i = first; i < last; i++) {
            const Light from = {.sky = passing(light, at), .daylight = nodes[at].daylight};
            at += step;
            nodes[at].sky = max_float(nodes[at].sky, from.sky * ROUND_CORNERS);
            soak(light, at, from.daylight);
        }
}

// It fans out as it falls, so a narrow shaft of light fades. A broad one recovers, which ends the
// shadow of a small thing.
static void shine_down(LightGrid *light, int row) {
    const int first = light_index(light, 0, row), above = first + light->stride;
    for (int col = 0; col < light->cols; col++) {
        const float left = passing(light, above + max_int(col - 1, 0));
        const float right = passing(light, above + min_int(col + 1, light->cols - 1));
        float sky = (left + passing(light, above + col) + right) / 3;
        if (sky > 0.2F) sky = min_float(1.15F * sky, 1);
        Light *node = &light->exact[first + col];
        // Dropping the faintest light keeps clear of slow subnormal numbers.
        node->sky = sky > 0.004F ? sky : 0;
        node->daylight = 0.004F;
        soak(light, first + col, light->exact[above + col].daylight);
    }
}

static void reflect_up(LightGrid *light, int row) {
    const int first = light_index(light, 0, row);
    for (int at = first; at < first + light->cols; at++) {
        Light *node = &light->exact[at];
        const int below = at - light->stride;
        node->sky = max_float(node->sky, passing(light, below) * ROUND_CORNERS);
        soak(light, at, light->exact[below].daylight);
    }
}

void daylight_spread(LightGrid *light) {
    for (int col = 0; col < light->cols; col++) {
        const int at = light_index(light, col, light->rows);
        light->exact[at].sky = light->exact[at].daylight = light->roofed[col] ? 0 : 1;
        light->blocks[at].open = 1;
    }
    for (int row = light->rows - 1; row >= 0; row--) {
        shine_down(light, row);
        spread_sideways(light, row);
    }
    for (int row = 1; row < light->rows; row++) reflect_up(light, row);
}
