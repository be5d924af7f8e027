#include "io/materials.h"
#include "io/paths.h"
#include "io/save/layout.h"
#include "io/save/version_1.h"
#include "io/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEFINITIONS = 1 << 20,
    MAX_NAMES = (MAX_KINDS + 1) * NAME_SIZE,
    // Air and bodies: a fixed allowance, and so much for each cell.
    MAX_STATE = 4 << 20,
    MAX_STATE_A_CELL = 64,
};

typedef struct {
    const char *name;
    Error *error;
    bool tagged; // version 1 has the same parts, but no tags
    Inflater inflater;
    ImportOptions options; // with the save's materials
    Materials *materials;
    Kind kinds[MAX_KINDS + 1]; // ours, for each of the file's
} SaveReader;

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
    if (version < 1 || version > SAVE_VERSION)
        return fail_at(error, document->name, 0,
                       "this save is of version %u, and needs a newer scree", version);
    const uint32_t width = word_load(bytes + WIDTH_AT), height = word_load(bytes + HEIGHT_AT);
    if (!import_check_size(document->name, 0, width, height, error)) return false;
    *summary = (SaveSummary){.width = (int)width, .height = (int)height};
    const size_t size = document->size - WORD_SIZE;
    return crc32_z(0, bytes, size) == word_load(bytes + size) ||
           fail_damaged(document->name, error);
}

static bool get(SaveReader *reader, void *bytes, size_t size) {
    return inflater_get(&reader->inflater, bytes, size) ||
           fail_damaged(reader->name, reader->error);
}

static bool get_heading(SaveReader *reader, const char *tag, size_t *size) {
    char found[SECTION_TAG_SIZE];
    uint8_t length[WORD_SIZE];
    if ((reader->tagged && !get(reader, found, sizeof found)) ||
        !get(reader, length, sizeof length))
        return false;
    *size = word_load(length);
    return !reader->tagged || memcmp(found, tag, sizeof found) == 0 ||
           fail_damaged(reader->name, reader->error);
}

// Ends in a NUL. NULL on failure.
static char *get_section(SaveReader *reader, const char *tag, size_t limit, size_t *size) {
    if (!get_heading(reader, tag, size)) return NULL;
    char *bytes = *size <= limit ? calloc(*size + 1, 1) : NULL;
    if (bytes && get(reader, bytes, *size)) return bytes;
    free(bytes);
    fail_damaged(reader->name, reader->error);
    return NULL;
}

static bool get_note(SaveReader *reader, SaveSummary *summary) {
    size_t size;
    char *note = get_section(reader, TAG_NOTE, sizeof summary->note - 1, &size);
    if (!note) return false;
    memcpy(summary->note, note, size + 1);
    free(note);
    return true;
}

static bool get_definitions(SaveReader *reader) {
    size_t size;
    char *text = get_section(reader, TAG_MATERIALS, MAX_DEFINITIONS, &size);
    if (text && !reader->tagged) {
        char *migrated = version_1_migrate_materials(text, &size);
        free(text);
        text = migrated;
        if (!text) return fail(reader->error, "out of memory");
    }
    Path place;
    path_format(&place, "%.200s (its materials)", reader->name);
    const bool adopted =
        text && materials_adopt(reader->materials, place.text, text, size, reader->error);
    free(text);
    return adopted;
}

// A name that is unknown here had no definition, so no cell uses it.
static bool get_names(SaveReader *reader) {
    size_t size;
    char *names = get_section(reader, TAG_NAMES, MAX_NAMES, &size);
    if (!names) return false;
    char *rest = names;
    for (int kind = 0; rest && kind <= MAX_KINDS; kind++)
        if (!materials_find(reader->materials, text_split(&rest, "\n"), &reader->kinds[kind]))
            reader->kinds[kind] = KIND_AIR;
    free(names);
    return true;
}

static bool get_thumbnail_kinds(SaveReader *reader, Thumbnail thumbnail, uint8_t *kinds) {
    const size_t wanted = (size_t)thumbnail.width * thumbnail.height;
    size_t size = wanted;
    if (reader->tagged && !get_heading(reader, TAG_THUMBNAIL, &size)) return false;
    return size == wanted ? get(reader, kinds, size) : fail_damaged(reader->name, reader->error);
}

static World *get_thumbnail(SaveReader *reader, const SaveSummary *summary) {
    const Thumbnail thumbnail = thumbnail_of(summary->width, summary->height);
    uint8_t kinds[THUMBNAIL_SIDE * THUMBNAIL_SIDE] = {0};
    if (!get_thumbnail_kinds(reader, thumbnail, kinds)) return NULL;
    World *world = import_new_world(&reader->options, reader->name, thumbnail.width,
                                    thumbnail.height, reader->error);
    for (int y = 0; world && y < thumbnail.height; y++)
        for (int x = 0; x < thumbnail.width; x++)
            import_place(world, x, y, 1,
                         (CellSpec){reader->kinds[kinds[y * thumbnail.width + x]], 0});
    return world;
}

// A tile may have fewer planes than cells have today. The rest are then zero.
static bool get_tile(SaveReader *reader, size_t cells, uint8_t *planes, bool *empty) {
    size_t size = SIZE_MAX, taken = 0;
    if (reader->tagged && !get_heading(reader, TAG_TILE, &size)) return false;
    *empty = true;
    for (int number = 0; number < CELL_BYTES; number++) {
        uint8_t *plane = planes + number * cells, fill = FILL_EVEN;
        *plane = 0;
        if (reader->tagged ? taken < size : number < VERSION_1_PLANES) {
            if (!get(reader, &fill, 1) || !get(reader, plane, fill == FILL_EVEN ? 1 : cells))
                return false;
            taken += 1 + (fill == FILL_EVEN ? 1 : cells);
        }
        if (fill == FILL_EVEN) memset(plane, *plane, cells);
        *empty &= fill == FILL_EVEN && !*plane;
    }
    return !reader->tagged || taken == size || fail_damaged(reader->name, reader->error);
}

static bool get_cells(SaveReader *reader, World *world) {
    uint8_t planes[TILE_BYTES];
    for (Rect tile = {0}; next_tile(world, &tile);) {
        bool empty;
        if (!get_tile(reader, (size_t)tile.width * tile.height, planes, &empty)) return false;
        // Air is there already, and takes no memory while it is left alone.
        if (!empty && !world_import(world, tile, planes, reader->kinds))
            return fail_damaged(reader->name, reader->error);
    }
    return true;
}

static bool get_state(SaveReader *reader, World *world) {
    const size_t cells = (size_t)world_width(world) * world_height(world);
    const size_t limit = MAX_STATE + MAX_STATE_A_CELL * cells;
    size_t size;
    uint8_t *state = reader->tagged ? inflater_get_rest(&reader->inflater, limit, &size)
                                    : (uint8_t *)get_section(reader, "", limit, &size);
    char tag[SECTION_TAG_SIZE + 1];
    StateImport outcome = STATE_DAMAGED;
    if (state && reader->tagged)
        outcome = world_import_state(world, state, size, tag);
    else if (state && world_import_state_v1(world, state, size))
        outcome = STATE_IMPORTED;
    free(state);
    if (outcome == STATE_UNKNOWN_SECTION)
        return fail_at(reader->error, reader->name, 0,
                       "this save needs a newer scree, which knows its section %s", tag);
    return outcome == STATE_IMPORTED || fail_damaged(reader->name, reader->error);
}

static World *get_world(SaveReader *reader, const SaveSummary *summary) {
    const Thumbnail thumbnail = thumbnail_of(summary->width, summary->height);
    uint8_t skipped[THUMBNAIL_SIDE * THUMBNAIL_SIDE];
    if (!get_thumbnail_kinds(reader, thumbnail, skipped)) return NULL;
    World *world = import_new_world(&reader->options, reader->name, summary->width, summary->height,
                                    reader->error);
    if (!world || (get_cells(reader, world) && get_state(reader, world))) return world;
    world_free(world);
    return NULL;
}

static World *load(const Document *document, const ImportOptions *options, SaveSummary *summary,
                   World *get_wanted(SaveReader *, const SaveSummary *), Error *error) {
    if (!read_head(document, summary, error)) return NULL;
    Materials materials = *options->materials;
    SaveReader reader = {.name = document->name, .error = error, .materials = &materials};
    reader.tagged = word_load((const uint8_t *)document->bytes + VERSION_AT) > 1;
    reader.options.materials = &materials;
    inflater_begin(&reader.inflater, document->bytes + HEAD_SIZE,
                   document->size - HEAD_SIZE - WORD_SIZE);
    World *world = NULL;
    if (get_note(&reader, summary) && get_definitions(&reader) && get_names(&reader))
        world = get_wanted(&reader, summary);
    inflater_end(&reader.inflater);
    return world;
}

World *save_read(const Document *document, const ImportOptions *options, SaveSummary *summary,
                 Error *error) {
    return load(document, options, summary, get_world, error);
}

bool save_read_note(const Document *beginning, char note[SAVE_NOTE_SIZE]) {
    if (beginning->size < HEAD_SIZE) return false;
    Error unused;
    SaveSummary summary;
    SaveReader reader = {.name = beginning->name, .error = &unused, .tagged = true};
    inflater_begin(&reader.inflater, beginning->bytes + HEAD_SIZE, beginning->size - HEAD_SIZE);
    const bool read = get_note(&reader, &summary);
    inflater_end(&reader.inflater);
    if (read) memcpy(note, summary.note, strlen(summary.note) + 1);
    return read;
}

World *save_read_thumbnail(const Document *document, const ImportOptions *options,
                           SaveSummary *summary, Error *error) {
    return load(document, options, summary, get_thumbnail, error);
}
