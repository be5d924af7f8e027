#include "io/drawing.h"
#include "io/materials.h"

#include <string.h>

enum { FIRST_SPARE_LETTER = 0x100 }; // from here on are 255 Latin letters, each one column wide

typedef struct {
    Utf8Char of[MAX_KINDS + 1];
    Kind water;
} DrawingSymbols;

static char builtin_symbol(const Material *material) {
    Error unused; // a material has an origin only once the table has been read
    return (char)(material->origin ? materials_shipped(&unused)->of[material->origin - 1].symbol
                                   : 0);
}

// A ; could be taken for the start of a legend.
static int32_t spare_symbol(const Materials *materials, int32_t after) {
    for (int32_t symbol = after + 1; symbol <= '~'; symbol++) {
        bool taken = strchr(RESERVED_SYMBOLS ";", symbol);
        for (int kind = 0; kind < materials->count; kind++)
            taken |= materials->of[kind].symbol == symbol ||
                     builtin_symbol(&materials->of[kind]) == symbol;
        if (!taken) return symbol;
    }
    return max_int(after + 1, FIRST_SPARE_LETTER);
}

// Every material in the world gets a symbol, and a line of legend unless it is the built-in one.
static void write_legend(const World *world, DrawingSymbols *symbols, FILE *stream) {
    const Materials *materials = world_materials(world);
    Census census;
    world_census(world, &census);
    census.cells[materials_hero(world_materials(world))] += world_has_heroes(world);
    int32_t spare = ' ';
    for (int kind = 0; kind < materials->count; kind++) {
        const Material *material = &materials->of[kind];
        if (!census.cells[kind]) continue;
        if (!material->symbol) spare = spare_symbol(materials, spare);
        symbols->of[kind] = utf8_encode(material->symbol ? material->symbol : spare);
        if (!material->symbol || material->symbol != builtin_symbol(material))
            fprintf(stream, "; %s = %s\n", symbols->of[kind].text, material->name);
    }
}

// Would an arrow here be read as more of the same machine?
static bool takes_arrow(const World *world, Kind kind, int x, int y) {
    const Kind left = world_get(world, x - 1, y).kind;
    return kind ==
           (world_materials(world)->of[left].directed ? left : world_get(world, x, y + 1).kind);
}

static char *put_cell(char *out, const World *world, const DrawingSymbols *symbols, Cell cell,
                      int x, int y) {
    const int eighths = (cell.amount + DRAWING_EIGHTH - 1) / DRAWING_EIGHTH;
    const Facing facing = cell.aux & AUX_FACING;
    const char *symbol = symbols->of[cell.kind].text;
    if (cell.kind != KIND_AIR && cell.kind == symbols->water && eighths < 8)
        *out = (char)('0' + eighths);
    else if (facing != FACING_RIGHT && world_materials(world)->of[cell.kind].directed &&
             takes_arrow(world, cell.kind, x, y))
        *out = DRAWING_ARROWS[facing];
    else if (symbol[1])
        return stpcpy(out, symbol);
    else
        *out = *symbol;
    return out + 1;
}

void drawing_write(const World *world, FILE *stream) {
    DrawingSymbols symbols = {0};
    materials_find(world_materials(world), "water", &symbols.water);
    write_legend(world, &symbols, stream);
    const int width = world_width(world);
    Cell cells[WORLD_MAX_SIDE];
    char line[WORLD_MAX_SIDE * UTF8_MAX_LENGTH + 1];
    for (int y = world_height(world) - 1; y >= 0; y--) {
        world_get_row(world, 0, y, width, cells);
        world_show_heroes(world, 0, y, width, cells);
        char *end = line;
        for (int x = 0; x < width; x++) end = put_cell(end, world, &symbols, cells[x], x, y);
        *end++ = '\n';
        fwrite(line, 1, (size_t)(end - line), stream);
    }
}
