#include "io/tilemap.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

// The text of each tile is made once, when it is first needed.
enum { AMOUNTS = AMOUNT_FULL + 1 };

static char *tile_text(const Material *material, int amount) {
    char type[NAME_SIZE];
    memcpy(type, material->name, sizeof type);
    type[0] = (char)toupper((unsigned char)type[0]);
    json_t *tile = json_pack("{s:s, s:i}", "tile_type", type, "water_amount", amount);
    char *text = json_dumps(tile, JSON_COMPACT);
    json_decref(tile);
    return text;
}

static bool write_row(const World *world, int y, char **texts, FILE *stream) {
    Cell cells[WORLD_MAX_SIDE];
    const int width = world_width(world);
    world_get_row(world, 0, y, width, cells);
    world_show_heroes(world, 0, y, width, cells);
    for (int x = 0; x < width; x++) {
        const Material *material = &world_materials(world)->of[cells[x].kind];
        const int amount = material->phase == PHASE_LIQUID ? cells[x].amount : 0;
        char **text = &texts[cells[x].kind * AMOUNTS + amount];
        if (!*text) *text = tile_text(material, amount);
        if (!*text) return false;
        if (x) putc(',', stream);
        fputs(*text, stream);
    }
    return true;
}

bool tilemap_write(const World *world, FILE *stream, Error *error) {
    const size_t count = (size_t)world_materials(world)->count * AMOUNTS;
    char **texts = calloc(count, sizeof *texts);
    bool whole = texts != NULL;
    const int height = world_height(world);
    fprintf(stream, "{\"width\":%d,\"height\":%d,\"tiles\":[\n", world_width(world), height);
    for (int y = 0; whole && y < height; y++) {
        whole = write_row(world, y, texts, stream);
        fputs(y + 1 < height ? ",\n" : "\n]}\n", stream);
    }
    for (size_t i = 0; texts && i < count; i++) free(texts[i]);
    free(texts);
    return whole || fail(error, "out of memory");
}
