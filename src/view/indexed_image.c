#include "view/indexed_image.h"

#include "view/surface.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct IndexedImage {
    Materials materials; // that the palette was chosen for
    Rgb palette[INDEXED_COLORS];
    int colors;
    uint8_t nearest[MAX_KINDS + 1][TONE_LEVEL];
    Surface surface;
    uint8_t *indexes;
};

IndexedImage *indexed_image_new(void) {
    return calloc(1, sizeof(IndexedImage));
}

void indexed_image_free(IndexedImage *image) {
    if (!image) return;
    surface_free(&image->surface);
    free(image->indexes);
    free(image);
}

static uint8_t nearest_index(const IndexedImage *image, Rgb rgb) {
    int best = 0, least = INT_MAX;
    for (int i = 0; i < image->colors; i++) {
        const int distance = rgb_distance(rgb, image->palette[i]);
        if (distance < least) best = i, least = distance;
    }
    return (uint8_t)best;
}

// Adds each tone that is far from every colour so far, lowering the threshold until it is full.
static void choose_palette(IndexedImage *image, const Materials *materials) {
    image->materials = *materials;
    image->colors = 1;
    for (int unlike = 2000; unlike > 0; unlike /= 3)
        for (Tone tone = TONE_SHADE; tone < TONE_LEVEL; tone++)
            for (int kind = 1; kind < materials->count && image->colors < INDEXED_COLORS; kind++) {
                const Rgb rgb = tone_rgb(&materials->of[kind], tone);
                if (rgb_distance(rgb, image->palette[nearest_index(image, rgb)]) > unlike)
                    image->palette[image->colors++] = rgb;
            }
    for (int kind = 1; kind < materials->count; kind++)
        for (Tone tone = TONE_SHADE; tone < TONE_LEVEL; tone++)
            image->nearest[kind][tone] = nearest_index(image, tone_rgb(&materials->of[kind], tone));
}

// A world that is opened may bring materials of its own.
static bool suits(const IndexedImage *image, const Materials *materials) {
    bool same = image->materials.count == materials->count;
    for (int kind = 0; same && kind < materials->count; kind++)
        same = memcmp(image->materials.of[kind].colors, materials->of[kind].colors,
                      sizeof materials->of->colors) == 0;
    return same;
}

const uint8_t *indexed_image_draw(IndexedImage *image, const World *world) {
    const int width = world_width(world), height = world_height(world);
    if (!suits(image, world_materials(world))) choose_palette(image, world_materials(world));
    if (width != image->surface.shown.width || height != image->surface.shown.height) {
        free(image->indexes);
        image->indexes = malloc((size_t)width * height);
    }
    if (!image->indexes || !surface_update_all(&image->surface, world, (SurfaceStyle){0}))
        return NULL;
    for (int y = 0; y < height; y++) {
        if (!surface_changed(&image->surface, (Rect){0, y, width, 1})) continue;
        const Texel *texels = surface_at(&image->surface, 0, y);
        uint8_t *indexes = image->indexes + (size_t)(height - 1 - y) * width;
        for (int x = 0; x < width; x++)
            indexes[x] = image->nearest[texels[x].dot.kind][texels[x].dot.tone];
    }
    return image->indexes;
}

const uint32_t *indexed_image_palette(const IndexedImage *image) {
    return image->palette;
}
