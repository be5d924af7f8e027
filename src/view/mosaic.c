#include "view/mosaic.h"

#include "view/survey.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct Mosaic {
    bool watching;
    Materials materials; // that the palette was chosen for
    Rgb palette[MOSAIC_COLORS];
    int colors;
    uint8_t nearest[MAX_KINDS + 1][TONE_VEIL];
    Survey survey;
    uint8_t *indexes;
};

Mosaic *mosaic_new(bool watching) {
    Mosaic *mosaic = calloc(1, sizeof *mosaic);
    if (mosaic) mosaic->watching = watching;
    return mosaic;
}

void mosaic_free(Mosaic *mosaic) {
    if (!mosaic) return;
    survey_free(&mosaic->survey);
    free(mosaic->indexes);
    free(mosaic);
}

static uint8_t nearest_index(const Mosaic *mosaic, Rgb rgb) {
    int best = 0, least = INT_MAX;
    for (int i = 0; i < mosaic->colors; i++) {
        const int distance = rgb_distance(rgb, mosaic->palette[i]);
        if (distance < least) best = i, least = distance;
    }
    return (uint8_t)best;
}

// Takes every tone that is unlike those taken, asking less of each round, until it is full.
static void choose_palette(Mosaic *mosaic, const Materials *materials) {
    mosaic->materials = *materials;
    mosaic->colors = 1;
    for (int unlike = 2000; unlike > 0; unlike /= 3)
        for (Tone tone = TONE_FIRST; tone < TONE_GHOST; tone++)
            for (int kind = 1; kind < materials->count && mosaic->colors < MOSAIC_COLORS; kind++) {
                const Rgb rgb = shade_rgb(&materials->of[kind], tone);
                if (rgb_distance(rgb, mosaic->palette[nearest_index(mosaic, rgb)]) > unlike)
                    mosaic->palette[mosaic->colors++] = rgb;
            }
    for (int kind = 1; kind < materials->count; kind++)
        for (Tone tone = TONE_GLINT; tone < TONE_VEIL; tone++)
            mosaic->nearest[kind][tone] =
                nearest_index(mosaic, shade_rgb(&materials->of[kind], tone));
}

// A world that is opened may bring materials of its own.
static bool suits(const Mosaic *mosaic, const Materials *materials) {
    bool same = mosaic->materials.count == materials->count;
    for (int kind = 0; same && kind < materials->count; kind++)
        same = memcmp(mosaic->materials.of[kind].colors, materials->of[kind].colors,
                      sizeof materials->of->colors) == 0;
    return same;
}

const uint8_t *mosaic_draw(Mosaic *mosaic, World *world) {
    Survey *survey = &mosaic->survey;
    const int width = world_width(world), height = world_height(world);
    if (!suits(mosaic, world_materials(world))) {
        choose_palette(mosaic, world_materials(world));
        survey_free(survey);
    }
    if (width != survey->world_width || height != survey->world_height) {
        free(mosaic->indexes);
        mosaic->indexes = malloc((size_t)width * height);
    }
    const Window whole = {0, 0, width, height, 1, LENS_NORMAL};
    if (!mosaic->indexes || !survey_update(survey, world, whole, mosaic->watching)) return NULL;
    for (int y = 0; y < height; y++) {
        const Dot *dots = survey_row(survey, y);
        const Stretch changed = survey->changed[y];
        uint8_t *indexes = mosaic->indexes + (size_t)(height - 1 - y) * width;
        for (int x = changed.from; x < changed.to; x++)
            indexes[x] = mosaic->nearest[dots[x].kind][dots[x].tone];
    }
    return mosaic->indexes;
}

const uint32_t *mosaic_palette(const Mosaic *mosaic) {
    return mosaic->palette;
}
