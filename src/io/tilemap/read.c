#include "io/paths.h"
#include "io/suggest.h"
#include "io/text.h"
#include "io/tilemap.h"
#include "io/tilemap/json_scanner.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { CACHE_SIZE = 1 << 13, MAX_CACHED_TEXT = 256, UNKNOWN = -1 };

// A map repeats a few tiles many times over, and text that was read once need not be again.
typedef struct {
    const char *text;
    uint16_t length;
    CellSpec tile;
} ParsedTile;

typedef struct {
    JsonScanner scanner;
    const ImportOptions *options;
    int64_t width, height;
    const char *tiles; // where their list begins
    World *world;      // NULL until the size is known
    ParsedTile cache[CACHE_SIZE];
    const ParsedTile *last; // a tile is most often the same as the one before it
    CellSpec row[WORLD_MAX_SIDE];
} TilemapReader;

static bool mentions_a_key(const Document *document) {
    static const char *const keys[] = {"\"tile_type\"", "\"tiles\"", "\"width\"", "\"height\""};
    char start[BUFSIZ] = "";
    if (document->size) memcpy(start, document->bytes, min_size(document->size, sizeof start - 1));
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (text_find_any_case(start, keys[i])) return true;
    return false;
}

// A name of two letters or more, in quotes, and a colon.
static bool at_member(JsonScanner *scanner) {
    if (!json_scan_take(scanner, '"')) return false;
    const char *name = scanner->at;
    while (scanner->at < scanner->end && *scanner->at != '"' && *scanner->at >= ' ') scanner->at++;
    // A drawing's rows end, so this is JSON that was cut short.
    if (scanner->at > name && scanner->at == scanner->end) return true;
    return scanner->at - name >= 2 && json_scan_take(scanner, '"') && json_scan_take(scanner, ':');
}

// Nearly any text is a drawing, even one that begins with {" for a vent and a bone. So a map must
// name one of its keys, or else begin as JSON does and not be called a drawing.
bool tilemap_recognise(const Document *document) {
    if (mentions_a_key(document)) return true;
    JsonScanner scanner;
    Error ignored;
    const char *ending = path_ending(document->name);
    return strcasecmp(ending, ".txt") != 0 && json_scan_begin(&scanner, document, &ignored) &&
           json_scan_take(&scanner, '{') &&
           (strcasecmp(ending, ".json") == 0 || at_member(&scanner));
}

static bool whole_number(const json_t *value, double most, int64_t *number) {
    const double real = json_number_value(value);
    if (!json_is_number(value) || real < 0 || real > most) return false;
    *number = (int64_t)real;
    return (double)*number == real;
}

// Keys work in any letter case.
static const json_t *member(json_t *object, const char *name) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (strcasecmp(key, name) == 0) return value;
    }
    return NULL;
}

static bool find_type(const Materials *materials, const char *type, Kind *kind, Error *cause) {
    if (!type) return fail(cause, "expected an object with a \"tile_type\"");
    if (materials_find(materials, type, kind)) return true;
    Suggestion suggestion = {.typed = type};
    for (int i = 0; i < materials->count; i++) suggest_offer(&suggestion, materials->of[i].name);
    return fail(cause, "unknown tile_type \"%.40s\"%s", type, suggest_hint(&suggestion));
}

// As in Machi, a liquid tile is air at 0, and an air tile is water above 0.
static bool interpret(const Materials *materials, json_t *object, CellSpec *tile, Error *cause) {
    if (!find_type(materials, json_string_value(member(object, "tile_type")), &tile->kind, cause))
        return false;
    const json_t *given = member(object, "water_amount");
    int64_t amount = 0;
    if (given && !whole_number(given, AMOUNT_FULL, &amount))
        return fail(cause, "water_amount must be a whole number from 0 to %d", AMOUNT_FULL);
    if (tile->kind == KIND_AIR && amount && !find_type(materials, "water", &tile->kind, cause))
        return false;
    const bool liquid = materials->of[tile->kind].phase == PHASE_LIQUID;
    if (liquid && given && !amount) tile->kind = KIND_AIR;
    tile->amount = liquid ? (uint16_t)amount : 0;
    return true;
}

// The slot for the text up to the next closing brace, which is nearly always a whole tile.
static ParsedTile *cache_slot(TilemapReader *reader, size_t *length) {
    const char *text = reader->scanner.at;
    const size_t left = (size_t)(reader->scanner.end - text);
    const char *brace = memchr(text, '}', left < MAX_CACHED_TEXT ? left : MAX_CACHED_TEXT);
    *length = brace ? (size_t)(brace - text) + 1 : 0;
    uint64_t hash = 0, word;
    for (size_t end = *length; end >= sizeof word; end -= sizeof word) {
        memcpy(&word, text + end - sizeof word, sizeof word);
        hash = (hash ^ word ^ hash >> 29) * 0x9e3779b97f4a7c15U;
    }
    return &reader->cache[(hash >> 48) % CACHE_SIZE];
}

static bool take_cached(TilemapReader *reader, const ParsedTile *cached, CellSpec *tile) {
    JsonScanner *scanner = &reader->scanner;
    if (!cached || !cached->text || cached->length > scanner->end - scanner->at ||
        memcmp(cached->text, scanner->at, cached->length) != 0)
        return false;
    scanner->at += cached->length;
    reader->last = cached;
    *tile = cached->tile;
    return true;
}

static bool read_tile(TilemapReader *reader, int64_t index, CellSpec *tile) {
    JsonScanner *scanner = &reader->scanner;
    json_scan_peek(scanner);
    if (take_cached(reader, reader->last, tile)) return true;
    const char *text = scanner->at;
    size_t length;
    ParsedTile *cached = cache_slot(reader, &length);
    if (take_cached(reader, cached, tile)) return true;
    json_t *object = json_scan_value(scanner);
    if (!object) return false;
    Error cause;
    const bool valid = interpret(reader->options->materials, object, tile, &cause);
    json_decref(object);
    if (!valid) {
        scanner->at = text;
        return json_scan_fail(scanner, "tiles[%" PRId64 "]: %s", index, cause.text);
    }
    if (scanner->at == text + length) *cached = (ParsedTile){text, (uint16_t)length, *tile};
    return true;
}

// Before the size is known, the tiles are only checked.
static bool read_tiles(TilemapReader *reader) {
    JsonScanner *scanner = &reader->scanner;
    const int64_t wanted = reader->width * reader->height;
    if (reader->width != UNKNOWN && reader->height != UNKNOWN) {
        reader->world = import_new_world(reader->options, scanner->document->name, reader->width,
                                         reader->height, scanner->error);
        if (!reader->world) return false;
    }
    if (!json_scan_expect(scanner, '[')) return false;
    int64_t count = 0;
    for (int x = 0; !json_scan_take(scanner, ']'); count++) {
        if ((count && !json_scan_expect(scanner, ',')) ||
            !read_tile(reader, count, &reader->row[x]))
            return false;
        if (++x < reader->width) continue;
        x = 0;
        if (reader->world && count < wanted)
            import_place_row(reader->world, (int)(count / reader->width), reader->row);
    }
    if (!reader->world || count == wanted) return true;
    return json_scan_fail(scanner, "%" PRId64 " tiles, but %" PRId64 "x%" PRId64 " needs %" PRId64,
                          count, reader->width, reader->height, wanted);
}

static bool read_side(TilemapReader *reader, const char *name, const json_t *value, int64_t *side) {
    JsonScanner *scanner = &reader->scanner;
    if (*side != UNKNOWN) return json_scan_fail(scanner, "\"%s\" is given twice", name);
    if (!whole_number(value, WORLD_MAX_SIDE, side) || !*side)
        return json_scan_fail(scanner, "%s must be a whole number within the limit: 1 to %d", name,
                              WORLD_MAX_SIDE);
    return reader->width == UNKNOWN || reader->height == UNKNOWN ||
           import_check_size(scanner->document->name, 0, reader->width, reader->height,
                             scanner->error);
}

static bool read_member(TilemapReader *reader, const char *name) {
    JsonScanner *scanner = &reader->scanner;
    if (!name) return json_scan_fail(scanner, "expected a name in quotes");
    if (!json_scan_expect(scanner, ':')) return false;
    if (strcasecmp(name, "tiles") == 0) {
        if (reader->tiles) return json_scan_fail(scanner, "\"tiles\" is given twice");
        reader->tiles = scanner->at;
        return read_tiles(reader);
    }
    json_t *value = json_scan_value(scanner);
    bool valid = value != NULL;
    if (valid && strcasecmp(name, "width") == 0)
        valid = read_side(reader, "width", value, &reader->width);
    if (valid && strcasecmp(name, "height") == 0)
        valid = read_side(reader, "height", value, &reader->height);
    json_decref(value);
    return valid;
}

static bool read_map(TilemapReader *reader) {
    JsonScanner *scanner = &reader->scanner;
    if (!json_scan_expect(scanner, '{')) return false;
    for (bool first = true; !json_scan_take(scanner, '}'); first = false) {
        json_t *name = first || json_scan_expect(scanner, ',') ? json_scan_value(scanner) : NULL;
        const bool valid = name && read_member(reader, json_string_value(name));
        json_decref(name);
        if (!valid) return false;
    }
    if (json_scan_peek(scanner)) return json_scan_fail(scanner, "more text follows the tile map");
    if (reader->width == UNKNOWN || reader->height == UNKNOWN || !reader->tiles)
        return fail_at(scanner->error, scanner->document->name, 0,
                       "not a tile map, which has \"width\", \"height\" and \"tiles\"");
    scanner->at = reader->tiles;
    return reader->world || read_tiles(reader);
}

World *tilemap_read(const Document *document, const ImportOptions *options, Error *error) {
    TilemapReader reader = {.options = options, .width = UNKNOWN, .height = UNKNOWN};
    if (json_scan_begin(&reader.scanner, document, error) && read_map(&reader)) return reader.world;
    world_free(reader.world);
    return NULL;
}
