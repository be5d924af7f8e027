#include "io/drawing.h"

#include <limits.h>

enum { EIGHTH = AMOUNT_FULL / 8 };

// What a character stands for.
typedef struct {
    bool known;
    Kind kind;
    uint16_t amount; // 0 for a full cell
} Meaning;

static void list_meanings(const Materials *materials, Meaning meanings[UCHAR_MAX + 1]) {
    for (int kind = 0; kind < materials->count; kind++)
        meanings[(unsigned char)materials->of[kind].symbol] = (Meaning){true, (Kind)kind, 0};
    meanings[' '] = meanings['.'] = (Meaning){true, KIND_AIR, 0};
    Kind water;
    if (!materials_find(materials, "water", &water)) return;
    for (int eighths = 1; eighths < 8; eighths++)
        meanings['0' + eighths] = (Meaning){true, water, (uint16_t)(eighths * EIGHTH)};
}

static bool fail_symbol(const char *name, long number, Line line, size_t x, Error *error) {
    const unsigned char symbol = (unsigned char)line.text[x];
    if (symbol == '\t')
        return fail_at(error, name, number, "a tab in column %zu; use spaces or dots", x + 1);
    if (symbol < ' ' || symbol > '~')
        return fail_at(error, name, number,
                       "byte 0x%02x in column %zu is no material; symbols are plain ASCII", symbol,
                       x + 1);
    return fail_at(error, name, number,
                   "unknown symbol '%c' in column %zu; --list-materials shows the symbols", symbol,
                   x + 1);
}

// Checks the whole drawing, and finds its size.
static bool measure(Lines lines, const char *name, const Meaning *meanings, int64_t *width,
                    int64_t *height, Error *error) {
    for (Line line; lines_next(&lines, &line);) {
        if (!line.length) continue;
        for (size_t x = 0; x < line.length; x++)
            if (!meanings[(unsigned char)line.text[x]].known)
                return fail_symbol(name, lines.number, line, x, error);
        if ((int64_t)line.length > *width) *width = (int64_t)line.length;
        *height = lines.number;
        if (!opening_check_size(name, lines.number, *width, *height, error)) return false;
    }
    return *height || fail_at(error, name, 0, "the file is empty");
}

World *drawing_read(const Document *document, const Opening *opening, Error *error) {
    Meaning meanings[UCHAR_MAX + 1] = {0};
    list_meanings(opening->materials, meanings);
    Lines lines;
    int64_t width = 0, height = 0;
    if (!lines_begin(&lines, document, error) ||
        !measure(lines, document->name, meanings, &width, &height, error))
        return NULL;
    World *world = opening_new_world(opening, document->name, width, height, error);
    Line line;
    for (int y = (int)height - 1; world && y >= 0 && lines_next(&lines, &line); y--)
        for (int x = 0; x < (int)line.length; x++) {
            const Meaning meaning = meanings[(unsigned char)line.text[x]];
            if (meaning.kind == KIND_AIR) continue;
            Cell cell = world_fresh(world, meaning.kind, x, y);
            if (meaning.amount) cell.amount = meaning.amount;
            world_set(world, x, y, cell);
        }
    return world;
}

void drawing_write(const World *world, FILE *stream) {
    const Materials *materials = world_materials(world);
    Kind water;
    const bool has_water = materials_find(materials, "water", &water);
    const int width = world_width(world);
    Cell cells[WORLD_MAX_SIDE];
    char line[WORLD_MAX_SIDE + 1];
    for (int y = world_height(world) - 1; y >= 0; y--) {
        world_get_row(world, 0, y, width, cells);
        for (int x = 0; x < width; x++) {
            const Kind kind = cells[x].kind;
            const int eighths = (cells[x].amount + EIGHTH - 1) / EIGHTH;
            line[x] = materials->of[kind].symbol;
            if (kind == KIND_AIR) line[x] = '.';
            if (has_water && kind == water && eighths < 8) line[x] = (char)('0' + eighths);
        }
        line[width] = '\n';
        fwrite(line, 1, (size_t)width + 1, stream);
    }
}
