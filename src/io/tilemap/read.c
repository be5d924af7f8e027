#include "io/suggest.h"
#include "io/tilemap.h"
#include "io/tilemap/walk.h"

#include <inttypes.h>
#include <string.h>

enum { MEMOS = 1 << 13, MAX_MEMO_TEXT = 256, UNKNOWN = -1 };

// A map repeats a few tiles many times over, and text that was read once need not be again.
typedef struct {
    const char *text;
    uint16_t length;
    CellSpec tile;
} Memo;

typedef struct {
    JsonWalk walk;
    const ImportOptions *options;
    int64_t width, height;
    const char *tiles; // where their list begins
    World *world;      // NULL until the size is known
    Memo memos[MEMOS];
    const Memo *last; // a tile is most often the same as the one before it
    CellSpec row[WORLD_MAX_SIDE];
} Reading;

// Nearly any text is a drawing, so a map behind a comment must not be left to pass for one.
bool tilemap_recognise(const Document *document) {
    static const char telltale[] = "\"tile_type\"";
    const size_t start = document->size < BUFSIZ ? document->size : BUFSIZ;
    if (start && memmem(document->bytes, start, telltale, sizeof telltale - 1)) return true;
    JsonWalk walk;
    Error ignored;
    return walk_begin(&walk, document, &ignored) && walk_take(&walk, '{') &&
           (walk_peek(&walk) == '"' || (walk_take(&walk, '}') && !walk_peek(&walk)));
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

// The memo for the text up to the next closing brace, which is nearly always a whole tile.
static Memo *memo_ahead(Reading *reading, size_t *length) {
    const char *text = reading->walk.at;
    const size_t left = (size_t)(reading->walk.end - text);
    const char *brace = memchr(text, '}', left < MAX_MEMO_TEXT ? left : MAX_MEMO_TEXT);
    *length = brace ? (size_t)(brace - text) + 1 : 0;
    uint64_t hash = 0, word;
    for (size_t end = *length; end >= sizeof word; end -= sizeof word) {
        memcpy(&word, text + end - sizeof word, sizeof word);
        hash = (hash ^ word ^ hash >> 29) * 0x9e3779b97f4a7c15U;
    }
    return &reading->memos[(hash >> 48) % MEMOS];
}

static bool recall(Reading *reading, const Memo *memo, CellSpec *tile) {
    JsonWalk *walk = &reading->walk;
    if (!memo || !memo->text || memo->length > walk->end - walk->at ||
        memcmp(memo->text, walk->at, memo->length) != 0)
        return false;
    walk->at += memo->length;
    reading->last = memo;
    *tile = memo->tile;
    return true;
}

static bool read_tile(Reading *reading, int64_t index, CellSpec *tile) {
    JsonWalk *walk = &reading->walk;
    walk_peek(walk);
    if (recall(reading, reading->last, tile)) return true;
    const char *text = walk->at;
    size_t length;
    Memo *memo = memo_ahead(reading, &length);
    if (recall(reading, memo, tile)) return true;
    json_t *object = walk_value(walk);
    if (!object) return false;
    Error cause;
    const bool valid = interpret(reading->options->materials, object, tile, &cause);
    json_decref(object);
    if (!valid) {
        walk->at = text;
        return walk_fail(walk, "tiles[%" PRId64 "]: %s", index, cause.text);
    }
    if (walk->at == text + length) *memo = (Memo){text, (uint16_t)length, *tile};
    return true;
}

// Before the size is known, the tiles are only checked.
static bool read_tiles(Reading *reading) {
    JsonWalk *walk = &reading->walk;
    const int64_t wanted = reading->width * reading->height;
    if (reading->width != UNKNOWN && reading->height != UNKNOWN) {
        reading->world = import_new_world(reading->options, walk->document->name, reading->width,
                                          reading->height, walk->error);
        if (!reading->world) return false;
    }
    if (!walk_expect(walk, '[')) return false;
    int64_t count = 0;
    for (int x = 0; !walk_take(walk, ']'); count++) {
        if ((count && !walk_expect(walk, ',')) || !read_tile(reading, count, &reading->row[x]))
            return false;
        if (++x < reading->width) continue;
        x = 0;
        if (reading->world && count < wanted)
            import_place_row(reading->world, (int)(count / reading->width), reading->row);
    }
    if (!reading->world || count == wanted) return true;
    return walk_fail(walk, "%" PRId64 " tiles, but %" PRId64 "x%" PRId64 " needs %" PRId64, count,
                     reading->width, reading->height, wanted);
}

static bool read_side(Reading *reading, const char *name, const json_t *value, int64_t *side) {
    JsonWalk *walk = &reading->walk;
    if (*side != UNKNOWN) return walk_fail(walk, "\"%s\" is given twice", name);
    if (!whole_number(value, WORLD_MAX_SIDE, side) || !*side)
        return walk_fail(walk, "%s must be a whole number within the limit: 1 to %d", name,
                         WORLD_MAX_SIDE);
    return reading->width == UNKNOWN || reading->height == UNKNOWN ||
           import_check_size(walk->document->name, 0, reading->width, reading->height, walk->error);
}

static bool read_member(Reading *reading, const char *name) {
    JsonWalk *walk = &reading->walk;
    if (!name) return walk_fail(walk, "expected a name in quotes");
    if (!walk_expect(walk, ':')) return false;
    if (strcasecmp(name, "tiles") == 0) {
        if (reading->tiles) return walk_fail(walk, "\"tiles\" is given twice");
        reading->tiles = walk->at;
        return read_tiles(reading);
    }
    json_t *value = walk_value(walk);
    bool valid = value != NULL;
    if (valid && strcasecmp(name, "width") == 0)
        valid = read_side(reading, "width", value, &reading->width);
    if (valid && strcasecmp(name, "height") == 0)
        valid = read_side(reading, "height", value, &reading->height);
    json_decref(value);
    return valid;
}

static bool read_map(Reading *reading) {
    JsonWalk *walk = &reading->walk;
    if (!walk_expect(walk, '{')) return false;
    for (bool first = true; !walk_take(walk, '}'); first = false) {
        json_t *name = first || walk_expect(walk, ',') ? walk_value(walk) : NULL;
        const bool valid = name && read_member(reading, json_string_value(name));
        json_decref(name);
        if (!valid) return false;
    }
    if (walk_peek(walk)) return walk_fail(walk, "more text follows the tile map");
    if (reading->width == UNKNOWN || reading->height == UNKNOWN || !reading->tiles)
        return fail_at(walk->error, walk->document->name, 0,
                       "not a tile map, which has \"width\", \"height\" and \"tiles\"");
    walk->at = reading->tiles;
    return reading->world || read_tiles(reading);
}

World *tilemap_read(const Document *document, const ImportOptions *options, Error *error) {
    Reading reading = {.options = options, .width = UNKNOWN, .height = UNKNOWN};
    if (walk_begin(&reading.walk, document, error) && read_map(&reading)) return reading.world;
    world_free(reading.world);
    return NULL;
}
