#include "io/materials.h"
#include "io/paths.h"
#include "io/save/layout.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEFINITIONS = 1 << 20,
    MAX_NAMES = (MAX_KINDS + 1) * NAME_SIZE,
    // Air and bodies: a fixed allowance, and so much for each cell.
    MAX_REST = 4 << 20,
    MAX_REST_A_CELL = 64,
};

typedef struct {
    const char *name;
    Error *error;
    Inflater inflater;
    Materials materials;
    ImportOptions options;     // with those materials
    Kind kinds[MAX_KINDS + 1]; // ours, for each of the file's
} Loading;

bool save_recognise(const Document *document) {
    const size_t before_line_ending = MAGIC_SIZE - 2;
    const size_t size = document->size < before_line_ending ? document->size : before_line_ending;
    return size && memcmp(document->bytes, SAVE_MAGIC, size) == 0;
}

static bool fail_damaged(const char *name, Error *error) {
    return fail_at(error, name, 0, "this save is damaged or cut short");
}

static bool read_head(const Document *document, SaveSummary *summary, Error *error) {
    const uint8_t *bytes = (const uint8_t *)document->bytes;
    if (document->size < HEAD_SIZE + WORD_SIZE || memcmp(bytes, SAVE_MAGIC, MAGIC_SIZE) != 0)
        return fail_damaged(document->name, error);
    const uint32_t version = word_load(bytes + VERSION_AT);
    if (version != SAVE_VERSION)
        return fail_at(error, document->name, 0,
                       "this save is of version %u, and this scree reads version %d", version,
                       SAVE_VERSION);
    const uint32_t width = word_load(bytes + WIDTH_AT), height = word_load(bytes + HEIGHT_AT);
    if (!import_check_size(document->name, 0, width, height, error)) return false;
    *summary = (SaveSummary){.width = (int)width, .height = (int)height};
    const size_t size = document->size - WORD_SIZE;
    return crc32_z(0, bytes, size) == word_load(bytes + size) ||
           fail_damaged(document->name, error);
}

static bool get(Loading *loading, void *bytes, size_t size) {
    return inflater_get(&loading->inflater, bytes, size) ||
           fail_damaged(loading->name, loading->error);
}

// Ends in a NUL. NULL on failure.
static char *get_block(Loading *loading, size_t limit, size_t *size) {
    uint8_t length[WORD_SIZE];
    if (!get(loading, length, sizeof length)) return NULL;
    *size = word_load(length);
    char *bytes = *size <= limit ? calloc(*size + 1, 1) : NULL;
    if (bytes && get(loading, bytes, *size)) return bytes;
    free(bytes);
    fail_damaged(loading->name, loading->error);
    return NULL;
}

static bool get_note(Loading *loading, SaveSummary *summary) {
    size_t size;
    char *note = get_block(loading, sizeof summary->note - 1, &size);
    if (!note) return false;
    memcpy(summary->note, note, size + 1);
    free(note);
    return true;
}

static bool get_definitions(Loading *loading) {
    size_t size;
    char *text = get_block(loading, MAX_DEFINITIONS, &size);
    Path place;
    path_format(&place, "%.200s (its materials)", loading->name);
    const bool adopted =
        text && materials_adopt(&loading->materials, place.text, text, size, loading->error);
    free(text);
    return adopted;
}

// A name that is unknown here had no definition, so no cell uses it.
static bool get_names(Loading *loading) {
    size_t size;
    char *names = get_block(loading, MAX_NAMES, &size);
    if (!names) return false;
    char *rest = names;
    for (int kind = 0; rest && kind <= MAX_KINDS; kind++)
        if (!materials_find(&loading->materials, strsep(&rest, "\n"), &loading->kinds[kind]))
            loading->kinds[kind] = KIND_AIR;
    free(names);
    return true;
}

static World *get_thumbnail(Loading *loading, const SaveSummary *summary) {
    const Thumbnail thumbnail = thumbnail_of(summary->width, summary->height);
    uint8_t kinds[THUMBNAIL_SIDE * THUMBNAIL_SIDE];
    if (!get(loading, kinds, (size_t)thumbnail.width * thumbnail.height)) return NULL;
    World *world = import_new_world(&loading->options, loading->name, thumbnail.width,
                                    thumbnail.height, loading->error);
    for (int y = 0; world && y < thumbnail.height; y++)
        for (int x = 0; x < thumbnail.width; x++)
            import_place(world, x, y, 1,
                         (CellSpec){loading->kinds[kinds[y * thumbnail.width + x]], 0});
    return world;
}

static bool get_cells(Loading *loading, World *world) {
    uint8_t planes[TILE_BYTES];
    for (Rect tile = {0}; next_tile(world, &tile);) {
        const size_t size = (size_t)tile.width * tile.height;
        bool empty = true;
        for (uint8_t *plane = planes; plane < planes + CELL_BYTES * size; plane += size) {
            uint8_t fill;
            if (!get(loading, &fill, 1) || !get(loading, plane, fill == FILL_EVEN ? 1 : size))
                return false;
            if (fill == FILL_EVEN) memset(plane, plane[0], size);
            empty &= fill == FILL_EVEN && !plane[0];
        }
        // Air is there already, and takes no memory while it is left alone.
        if (!empty && !world_import(world, tile, planes, loading->kinds))
            return fail_damaged(loading->name, loading->error);
    }
    return true;
}

static bool get_rest(Loading *loading, World *world) {
    const size_t cells = (size_t)world_width(world) * world_height(world);
    size_t size;
    char *rest = get_block(loading, MAX_REST + MAX_REST_A_CELL * cells, &size);
    const bool sound = rest && world_import_state_v1(world, (uint8_t *)rest, size);
    free(rest);
    return sound || fail_damaged(loading->name, loading->error);
}

static World *get_world(Loading *loading, const SaveSummary *summary) {
    const Thumbnail thumbnail = thumbnail_of(summary->width, summary->height);
    uint8_t skipped[THUMBNAIL_SIDE * THUMBNAIL_SIDE];
    if (!get(loading, skipped, (size_t)thumbnail.width * thumbnail.height)) return NULL;
    World *world = import_new_world(&loading->options, loading->name, summary->width,
                                    summary->height, loading->error);
    if (!world || (get_cells(loading, world) && get_rest(loading, world))) return world;
    world_free(world);
    return NULL;
}

static World *load(const Document *document, const ImportOptions *options, SaveSummary *summary,
                   World *get_wanted(Loading *, const SaveSummary *), Error *error) {
    if (!read_head(document, summary, error)) return NULL;
    Loading loading = {.name = document->name, .error = error, .materials = *options->materials};
    loading.options.materials = &loading.materials;
    inflater_begin(&loading.inflater, document->bytes + HEAD_SIZE,
                   document->size - HEAD_SIZE - WORD_SIZE);
    World *world = NULL;
    if (get_note(&loading, summary) && get_definitions(&loading) && get_names(&loading))
        world = get_wanted(&loading, summary);
    inflater_end(&loading.inflater);
    return world;
}

World *save_read(const Document *document, const ImportOptions *options, SaveSummary *summary,
                 Error *error) {
    return load(document, options, summary, get_world, error);
}

World *save_read_thumbnail(const Document *document, const ImportOptions *options,
                           SaveSummary *summary, Error *error) {
    return load(document, options, summary, get_thumbnail, error);
}
