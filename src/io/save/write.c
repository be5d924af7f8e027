#include "io/materials.h"
#include "io/save/layout.h"

#include <stdlib.h>
#include <string.h>

// Where world_export puts the planes that hold kinds.
enum { EXPORTED_KIND = 0, EXPORTED_HOLDS = 10 };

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

static void put_heading(Deflater *deflater, const char *tag, size_t size) {
    uint8_t heading[SECTION_TAG_SIZE + WORD_SIZE];
    memcpy(heading, tag, SECTION_TAG_SIZE);
    word_store(heading + SECTION_TAG_SIZE, (uint32_t)size);
    deflater_put(deflater, heading, sizeof heading);
}

static void put_section(Deflater *deflater, const char *tag, const void *bytes, size_t size) {
    put_heading(deflater, tag, size);
    deflater_put(deflater, bytes, size);
}

static void put_definitions(Deflater *deflater, const World *world) {
    bool used[MAX_KINDS + 1] = {0};
    find_used(world, used);
    used[materials_hero(world_materials(world))] |= world_has_heroes(world);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream && !materials_write(world_materials(world), used, stream)) deflater->failed = true;
    if (!stream || fclose(stream) != 0) deflater->failed = true;
    put_section(deflater, TAG_MATERIALS, text, size);
    free(text);
}

static void put_names(Deflater *deflater, const Materials *materials) {
    char names[(MAX_KINDS + 1) * NAME_SIZE], *end = names;
    for (int kind = 0; kind < materials->count; kind++)
        end += sprintf(end, "%s\n", materials->of[kind].name);
    put_section(deflater, TAG_NAMES, names, (size_t)(end - names));
}

static void put_thumbnail(Deflater *deflater, const World *world) {
    const Thumbnail thumbnail = thumbnail_of(world_width(world), world_height(world));
    put_heading(deflater, TAG_THUMBNAIL, (size_t)thumbnail.width * thumbnail.height);
    for (int y = 0; y < thumbnail.height; y++) {
        Kind row[THUMBNAIL_SIDE];
        for (int x = 0; x < thumbnail.width; x++)
            row[x] = world_get(world, x * thumbnail.step, y * thumbnail.step).kind;
        deflater_put(deflater, row, (size_t)thumbnail.width);
    }
}

static void put_tile(Deflater *deflater, const uint8_t *planes, size_t cells) {
    size_t sizes[CELL_BYTES], total = 0;
    for (int plane = 0; plane < CELL_BYTES; plane++) {
        sizes[plane] = is_even(planes + plane * cells, cells) ? 1 : cells;
        total += 1 + sizes[plane];
    }
    put_heading(deflater, TAG_TILE, total);
    for (int plane = 0; plane < CELL_BYTES; plane++) {
        deflater_put(deflater, &(uint8_t){sizes[plane] == 1 ? FILL_EVEN : FILL_VARIED}, 1);
        deflater_put(deflater, planes + plane * cells, sizes[plane]);
    }
}

static void put_cells(Deflater *deflater, const World *world) {
    uint8_t planes[TILE_BYTES];
    for (Rect tile = {0}; next_tile(world, &tile);) {
        world_export(world, tile, planes);
        put_tile(deflater, planes, (size_t)tile.width * tile.height);
    }
}

// The core gives whole sections, one for each system.
static void put_state(Deflater *deflater, const World *world) {
    const size_t size = world_export_state(world, NULL, 0);
    uint8_t *state = malloc(size);
    if (state) world_export_state(world, state, size);
    if (!state) deflater->failed = true;
    deflater_put(deflater, state, size);
    free(state);
}

bool save_write(const World *world, const char *note, FILE *stream, Error *error) {
    uint8_t head[HEAD_SIZE] = SAVE_MAGIC;
    word_store(head + VERSION_AT, SAVE_VERSION);
    word_store(head + WIDTH_AT, (uint32_t)world_width(world));
    word_store(head + HEIGHT_AT, (uint32_t)world_height(world));

    Deflater deflater;
    deflater_begin(&deflater, stream, head, sizeof head);
    put_section(&deflater, TAG_NOTE, note, strnlen(note, SAVE_NOTE_SIZE - 1));
    put_definitions(&deflater, world);
    put_names(&deflater, world_materials(world));
    put_thumbnail(&deflater, world);
    put_cells(&deflater, world);
    put_state(&deflater, world);
    if (!deflater_end(&deflater)) return fail(error, "out of memory");

    uint8_t checksum[WORD_SIZE];
    word_store(checksum, deflater.checksum);
    fwrite(checksum, 1, sizeof checksum, stream);
    return true;
}
