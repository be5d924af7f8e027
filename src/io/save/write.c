#include "io/materials.h"
#include "io/save/layout.h"

#include <stdlib.h>
#include <string.h>

// Where world_export puts the planes that hold kinds.
enum { EXPORTED_KIND = 0, EXPORTED_HOLDS = CELL_BYTES - 1 };

static bool is_even(const uint8_t *plane, size_t size) {
    return memcmp(plane, plane + 1, size - 1) == 0;
}

static void mark_used(const uint8_t *plane, size_t size, bool *used) {
    if (is_even(plane, size)) size = 1;
    for (size_t i = 0; i < size; i++) used[plane[i]] = true;
}

static void find_used(const World *world, bool *used) {
    uint8_t planes[TILE_BYTES];
    for (Rect tile = {0}; next_tile(world, &tile);) {
        const size_t size = (size_t)tile.width * tile.height;
        world_export(world, tile, planes);
        mark_used(planes + EXPORTED_KIND * size, size, used);
        mark_used(planes + EXPORTED_HOLDS * size, size, used);
    }
}

static void put_block(Deflater *deflater, const void *bytes, size_t size) {
    uint8_t length[WORD_SIZE];
    word_store(length, (uint32_t)size);
    deflater_put(deflater, length, sizeof length);
    deflater_put(deflater, bytes, size);
}

static void put_definitions(Deflater *deflater, const World *world) {
    bool used[MAX_KINDS + 1] = {0};
    find_used(world, used);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream) materials_write(world_materials(world), used, stream);
    if (!stream || fclose(stream) != 0) deflater->failed = true;
    put_block(deflater, text, size);
    free(text);
}

static void put_names(Deflater *deflater, const Materials *materials) {
    char names[(MAX_KINDS + 1) * NAME_SIZE], *end = names;
    for (int kind = 0; kind < materials->count; kind++)
        end += sprintf(end, "%s\n", materials->of[kind].name);
    put_block(deflater, names, (size_t)(end - names));
}

static void put_thumbnail(Deflater *deflater, const World *world) {
    const Thumbnail thumbnail = thumbnail_of(world_width(world), world_height(world));
    for (int y = 0; y < thumbnail.height; y++) {
        Kind row[THUMBNAIL_SIDE];
        for (int x = 0; x < thumbnail.width; x++)
            row[x] = world_get(world, x * thumbnail.step, y * thumbnail.step).kind;
        deflater_put(deflater, row, (size_t)thumbnail.width);
    }
}

static void put_cells(Deflater *deflater, const World *world) {
    uint8_t planes[TILE_BYTES];
    for (Rect tile = {0}; next_tile(world, &tile);) {
        const size_t size = (size_t)tile.width * tile.height;
        world_export(world, tile, planes);
        for (const uint8_t *plane = planes; plane < planes + CELL_BYTES * size; plane += size) {
            const uint8_t fill = is_even(plane, size) ? FILL_EVEN : FILL_VARIED;
            deflater_put(deflater, &fill, 1);
            deflater_put(deflater, plane, fill == FILL_EVEN ? 1 : size);
        }
    }
}

static void put_rest(Deflater *deflater, const World *world) {
    const size_t size = world_export_rest(world, NULL, 0);
    uint8_t *rest = malloc(size);
    if (rest) world_export_rest(world, rest, size);
    if (!rest) deflater->failed = true;
    put_block(deflater, rest, size);
    free(rest);
}

bool save_write(const World *world, const char *note, FILE *stream, Error *error) {
    uint8_t head[HEAD_SIZE] = SAVE_MAGIC;
    word_store(head + VERSION_AT, SAVE_VERSION);
    word_store(head + WIDTH_AT, (uint32_t)world_width(world));
    word_store(head + HEIGHT_AT, (uint32_t)world_height(world));

    Deflater deflater;
    deflater_begin(&deflater, stream, head, sizeof head);
    put_block(&deflater, note, strnlen(note, SAVE_NOTE_SIZE - 1));
    put_definitions(&deflater, world);
    put_names(&deflater, world_materials(world));
    put_thumbnail(&deflater, world);
    put_cells(&deflater, world);
    put_rest(&deflater, world);
    if (!deflater_end(&deflater)) return fail(error, "out of memory");

    uint8_t checksum[WORD_SIZE];
    word_store(checksum, deflater.checksum);
    fwrite(checksum, 1, sizeof checksum, stream);
    return true;
}
