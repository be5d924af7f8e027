#include "io/drawing.h"

#include <limits.h>
#include <string.h>

// In the order of Facing.
static const char arrows[] = ">^<v";

// What a character stands for.
typedef struct {
    bool known, arrow;
    CellSpec spec;
} Meaning;

static void list_meanings(const Materials *materials, Meaning meanings[UCHAR_MAX + 1]) {
    for (const char *arrow = arrows; *arrow; arrow++)
        meanings[(unsigned char)*arrow] = (Meaning){.known = true, .arrow = true};
    for (int kind = 0; kind < materials->count; kind++)
        meanings[(unsigned char)materials->of[kind].symbol] =
            (Meaning){true, false, {(Kind)kind, 0}};
    meanings[' '] = meanings['.'] = (Meaning){.known = true};
    Kind water;
    if (!materials_find(materials, "water", &water)) return;
    for (int eighths = 1; eighths < 8; eighths++)
        meanings['0' + eighths] =
            (Meaning){true, false, {water, (uint16_t)(eighths * DRAWING_EIGHTH)}};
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
        if (!import_check_size(name, lines.number, *width, *height, error)) return false;
    }
    return *height || fail_at(error, name, 0, "the file is empty");
}

typedef struct {
    const char *name;
    Lines lines;
    Meaning meanings[UCHAR_MAX + 1];
    World *world;
    Error *error;
} DrawingReader;

// Takes the cells `from` up to `to` of a row, which all have one symbol.
typedef bool RunReader(const DrawingReader *reader, char symbol, int from, int to, int y);

static bool read_runs(const DrawingReader *reader, bool of_arrows, RunReader *read) {
    Lines lines = reader->lines;
    Line line;
    for (int y = world_height(reader->world) - 1; y >= 0 && lines_next(&lines, &line); y--)
        for (int from = 0, to = 0; from < (int)line.length; from = to) {
            const char symbol = line.text[from];
            while (to < (int)line.length && line.text[to] == symbol) to++;
            if (reader->meanings[(unsigned char)symbol].arrow == of_arrows &&
                !read(reader, symbol, from, to, y))
                return false;
        }
    return true;
}

static bool place_symbols(const DrawingReader *reader, char symbol, int from, int to, int y) {
    import_place(reader->world, from, y, to - from, reader->meanings[(unsigned char)symbol].spec);
    return true;
}

static bool is_directed(const World *world, Kind kind) {
    return world_materials(world)->of[kind].directed;
}

// Arrows are more cells of the machine that they touch: on the left, above, on the right or below.
static bool place_arrows(const DrawingReader *reader, char symbol, int from, int to, int y) {
    static const int sides[][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    World *world = reader->world;
    for (int side = 0; side < 4; side++)
        for (int x = from; x < to; x++) {
            const Kind kind = world_get(world, x + sides[side][0], y + sides[side][1]).kind;
            if (!is_directed(world, kind)) continue;
            import_place(world, from, y, to - from, (CellSpec){kind, 0});
            return true;
        }
    return fail_at(reader->error, reader->name, world_height(world) - y,
                   "the arrow %c in column %d touches no machine that it could aim", symbol,
                   from + 1);
}

// A machine that has been turned stays so, which bounds the work.
static bool aim_arrows(const DrawingReader *reader, char symbol, int from, int to, int y) {
    (void)to;
    const Facing facing = (Facing)(strchr(arrows, symbol) - arrows);
    const bool turned = (world_get(reader->world, from, y).aux & AUX_FACING) != FACING_RIGHT;
    if (facing != FACING_RIGHT && !turned) world_aim(reader->world, from, y, facing);
    return true;
}

static bool read_arrows(const DrawingReader *reader) {
    const size_t size = (size_t)(reader->lines.end - reader->lines.at);
    for (const char *arrow = arrows; *arrow; arrow++)
        if (memchr(reader->lines.at, *arrow, size))
            return read_runs(reader, true, place_arrows) && read_runs(reader, true, aim_arrows);
    return true;
}

World *drawing_read(const Document *document, const ImportOptions *options, Error *error) {
    DrawingReader reader = {.name = document->name, .error = error};
    list_meanings(options->materials, reader.meanings);
    int64_t width = 0, height = 0;
    if (!lines_begin(&reader.lines, document, error) ||
        !measure(reader.lines, document->name, reader.meanings, &width, &height, error))
        return NULL;
    reader.world = import_new_world(options, document->name, width, height, error);
    if (reader.world && read_runs(&reader, false, place_symbols) && read_arrows(&reader))
        return reader.world;
    world_free(reader.world);
    return NULL;
}

// Would an arrow here be read as more of the same machine?
static bool takes_arrow(const World *world, Kind kind, int x, int y) {
    const Kind left = world_get(world, x - 1, y).kind;
    return kind == (is_directed(world, left) ? left : world_get(world, x, y + 1).kind);
}

static char symbol_of(const World *world, const Meaning *meanings, Cell cell, int x, int y) {
    if (cell.kind == KIND_AIR) return '.';
    const int eighths = (cell.amount + DRAWING_EIGHTH - 1) / DRAWING_EIGHTH;
    if (cell.kind == meanings['1'].spec.kind && eighths < 8) return (char)('0' + eighths);
    const Facing facing = cell.aux & AUX_FACING;
    if (facing != FACING_RIGHT && is_directed(world, cell.kind) &&
        meanings[(unsigned char)arrows[facing]].arrow && takes_arrow(world, cell.kind, x, y))
        return arrows[facing];
    const char symbol = world_materials(world)->of[cell.kind].symbol;
    return (char)(symbol ? symbol : '.');
}

void drawing_write(const World *world, FILE *stream) {
    Meaning meanings[UCHAR_MAX + 1] = {0};
    list_meanings(world_materials(world), meanings);
    const int width = world_width(world);
    Cell cells[WORLD_MAX_SIDE];
    char line[WORLD_MAX_SIDE + 1];
    for (int y = world_height(world) - 1; y >= 0; y--) {
        world_get_row(world, 0, y, width, cells);
        for (int x = 0; x < width; x++) line[x] = symbol_of(world, meanings, cells[x], x, y);
        line[width] = '\n';
        fwrite(line, 1, (size_t)width + 1, stream);
    }
}
