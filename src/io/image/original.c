#include "io/image/original.h"

#include "io/save.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const png_unknown_chunk *find_chunk(const png_unknown_chunk *chunks, int count,
                                           const png_byte *name) {
    for (int i = 0; i < count; i++)
        if (memcmp(chunks[i].name, name, 4) == 0 && chunks[i].size) return &chunks[i];
    return NULL;
}

static uint8_t *unpack_colors(const png_unknown_chunk *chunk, const World *world) {
    const uLongf wanted = (uLongf)world_width(world) * world_height(world) * RGB_SIZE;
    uLongf size = wanted;
    uint8_t *colors = malloc(size);
    if (colors && uncompress(colors, &size, chunk->data, chunk->size) == Z_OK && size == wanted)
        return colors;
    free(colors);
    return NULL;
}

bool original_read(OriginalPicture *original, const png_unknown_chunk *chunks, int count,
                   Point size, const char *name, const ImportOptions *options, Error *error) {
    *original = (OriginalPicture){.legend = find_chunk(chunks, count, legend_chunk)};
    const int noted = original->legend ? original->legend->data[0] : 0;
    if (noted && size.x % noted == 0 && size.y % noted == 0) original->scale = noted;

    const png_unknown_chunk *chunk = find_chunk(chunks, count, world_chunk);
    if (!chunk || chunk->size < CHECKSUM_SIZE) return true;
    original->checksum = png_get_uint_32(chunk->data);
    const Document save = {name, (char *)chunk->data + CHECKSUM_SIZE, chunk->size - CHECKSUM_SIZE};
    SaveSummary summary;
    original->world = save_read(&save, options, &summary, error);
    if (!original->world) return false;

    chunk = find_chunk(chunks, count, colors_chunk);
    if (chunk) original->colors = unpack_colors(chunk, original->world);
    const int scale = size.x / summary.width;
    const bool whole = size.x == scale * summary.width && size.y == scale * summary.height;
    original->scale = original->colors && whole ? scale : 0;
    return true;
}

void original_free(OriginalPicture *original) {
    world_free(original->world);
    free(original->colors);
}

static Rgb rgb_at(const uint8_t *bytes) {
    return rgb_of(bytes[0], bytes[1], bytes[2]);
}

static const uint8_t *colors_of_row(const OriginalPicture *original, int y) {
    const World *world = original->world;
    return original->colors + (size_t)(world_height(world) - 1 - y) * world_width(world) * RGB_SIZE;
}

void original_teach(const OriginalPicture *original, const Materials *materials,
                    ColorMatcher *matcher) {
    const png_unknown_chunk *legend = original->legend;
    for (size_t at = 1; legend && at + LEGEND_ENTRY <= legend->size; at += LEGEND_ENTRY) {
        char name[NAME_SIZE] = "";
        memcpy(name, legend->data + at + RGB_SIZE, NAME_SIZE - 1);
        Kind kind;
        if (materials_find(materials, name, &kind))
            color_matcher_assign(matcher, rgb_at(legend->data + at), kind);
    }
    Cell cells[WORLD_MAX_SIDE];
    for (int y = 0; original->colors && y < world_height(original->world); y++) {
        const uint8_t *colors = colors_of_row(original, y);
        world_get_row(original->world, 0, y, world_width(original->world), cells);
        for (int x = 0; x < world_width(original->world); x++, colors += RGB_SIZE)
            color_matcher_assign(matcher, rgb_at(colors), cells[x].kind);
    }
}

void original_apply_edits(const OriginalPicture *original, const Sampler *sampler,
                          ColorMatcher *matcher) {
    World *world = original->world;
    for (int y = 0; y < world_height(world); y++) {
        const uint8_t *colors = colors_of_row(original, y);
        for (int x = 0; x < world_width(world); x++, colors += RGB_SIZE) {
            const Pixel pixel = sampler_centre(sampler, x, y);
            if (pixel.alpha == 0xff && pixel_rgb(pixel) == rgb_at(colors)) continue;
            const Kind kind = color_match(matcher, pixel);
            if (kind != world_get(world, x, y).kind)
                world_set(world, x, y, world_fresh(world, kind, x, y));
        }
    }
}
