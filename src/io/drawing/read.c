#include "io/drawing.h"
#include "io/materials.h"
#include "io/materials/origin.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    Lines lines; // the rows
    SymbolMeaning *legend;
    int64_t width, height;
    bool has_arrows;
    bool is_builtin; // the legend has the kinds of the built-in table
    World *world;
    Error *error;
} DrawingReader;

// Gives 0 for a byte that is not UTF-8.
static inline int32_t next_symbol(const char **at, const char *end) {
    if ((uint8_t) * *at < 0x80) return *(*at)++;
    int32_t symbol;
    const size_t length = utf8_decode_within(*at, (size_t)(end - *at), &symbol);
    *at += length ? length : 1;
    return length ? symbol : 0;
}

static bool fail_symbol(const DrawingReader *reader, long line, int64_t x, int32_t symbol) {
    const char *name = reader->name;
    const long column = (long)x + 1;
    if (symbol == '\t')
        return fail_at(reader->error, name, line, "a tab in column %ld; use spaces or dots",
                       column);
    if (!symbol)
        return fail_at(reader->error, name, line, "column %ld is not UTF-8; save the file as UTF-8",
                       column);
    if (!utf8_is_printable(symbol))
        return fail_at(reader->error, name, line, "a control character in column %ld", column);
    if (symbol == ';' && !x)
        return fail_at(reader->error, name, line,
                       "a line of the legend is exactly '; X = name', above the first row");
    const Utf8Char text = utf8_encode(symbol);
    return fail_at(reader->error, name, line,
                   "unknown symbol '%s' in column %ld; see --list-materials, or begin the file "
                   "with '; %s = name'",
                   text.text, column, text.text);
}

static bool is_unseen(const DrawingReader *reader, int32_t symbol) {
    return symbol >= 0x80 && !reader->legend[symbol].known &&
           (symbol == EMOJI_STYLE || (utf8_is_blank(symbol) && !utf8_width(symbol)));
}

// Checks the whole drawing, and finds its size.
static bool measure(DrawingReader *reader) {
    Lines lines = reader->lines;
    for (Line line; lines_next(&lines, &line);) {
        if (!line.length) continue;
        int64_t x = 0;
        for (const char *at = line.text, *end = at + line.length; at < end;) {
            const int32_t symbol = next_symbol(&at, end);
            SymbolMeaning *meaning = &reader->legend[symbol];
            if (!meaning->known) {
                if (is_unseen(reader, symbol)) continue;
                if (symbol < 0x80 || !utf8_is_blank(symbol))
                    return fail_symbol(reader, lines.number, x, symbol);
                meaning->known = true; // any space is air
            }
            reader->has_arrows |= meaning->arrow;
            x++;
        }
        reader->width = max_int64(reader->width, x);
        reader->height = lines.number - reader->lines.number;
        if (!import_check_size(reader->name, lines.number, reader->width, reader->height,
                               reader->error))
            return false;
    }
    return reader->height || fail_at(reader->error, reader->name, 0, "%s",
                                     reader->lines.number ? "there are no rows below the legend"
                                                          : "the file is empty");
}

// Takes the cells `from` up to `to` of a row, which all have one symbol.
typedef bool RunReader(const DrawingReader *reader, int32_t symbol, int from, int to, int y);

static bool read_runs(const DrawingReader *reader, bool of_arrows, RunReader *read) {
    Lines lines = reader->lines;
    Line line;
    for (int y = world_height(reader->world) - 1; y >= 0 && lines_next(&lines, &line); y--) {
        int32_t row[WORLD_MAX_SIDE + 1];
        int width = 0;
        for (const char *at = line.text, *end = at + line.length; at < end;) {
            row[width] = next_symbol(&at, end);
            width += reader->legend[row[width]].known;
        }
        for (int from = 0, to = 0; from < width; from = to) {
            while (to < width && row[to] == row[from]) to++;
            if (reader->legend[row[from]].arrow == of_arrows &&
                !read(reader, row[from], from, to, y))
                return false;
        }
    }
    return true;
}

static bool place_symbols(const DrawingReader *reader, int32_t symbol, int from, int to, int y) {
    CellSpec spec = reader->legend[symbol].spec;
    if (reader->is_builtin) origin_find(world_materials(reader->world), spec.kind, &spec.kind);
    import_place(reader->world, from, y, to - from, spec);
    return true;
}

static bool is_directed(const World *world, Kind kind) {
    return world_materials(world)->of[kind].directed;
}

// Arrows are more cells of the machine that they touch: on the left, above, on the right or below.
static bool place_arrows(const DrawingReader *reader, int32_t symbol, int from, int to, int y) {
    static const int sides[][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    World *world = reader->world;
    for (int side = 0; side < 4; side++)
        for (int x = from; x < to; x++) {
            const Kind kind = world_get(world, x + sides[side][0], y + sides[side][1]).kind;
            if (!is_directed(world, kind)) continue;
            import_place(world, from, y, to - from, (CellSpec){kind, 0});
            return true;
        }
    return fail_at(reader->error, reader->name, reader->lines.number + world_height(world) - y,
                   "the arrow %c in column %d touches no machine that it could aim", symbol,
                   from + 1);
}

// A machine that has been turned stays so, which bounds the work.
static bool aim_arrows(const DrawingReader *reader, int32_t symbol, int from, int to, int y) {
    (void)to;
    static const char arrows[] = DRAWING_ARROWS;
    const Facing facing = (Facing)(strchr(arrows, symbol) - arrows);
    const bool turned = (world_get(reader->world, from, y).aux & AUX_FACING) != FACING_RIGHT;
    if (facing != FACING_RIGHT && !turned) world_aim(reader->world, from, y, facing);
    return true;
}

static bool read_rows(DrawingReader *reader, const ImportOptions *options) {
    if (!measure(reader)) return false;
    reader->world =
        import_new_world(options, reader->name, reader->width, reader->height, reader->error);
    return reader->world && read_runs(reader, false, place_symbols) &&
           (!reader->has_arrows ||
            (read_runs(reader, true, place_arrows) && read_runs(reader, true, aim_arrows)));
}

World *drawing_read(const Document *document, const ImportOptions *options, Error *error) {
    const Materials *named = options->is_builtin ? materials_shipped(error) : options->materials;
    if (!named) return NULL;
    DrawingReader reader = {.name = document->name,
                            .legend = legend_new(named),
                            .is_builtin = options->is_builtin,
                            .error = error};
    const bool whole = (reader.legend || fail(error, "out of memory")) &&
                       lines_begin(&reader.lines, document, error) &&
                       legend_read(reader.legend, named, reader.name, &reader.lines, error) &&
                       read_rows(&reader, options);
    free(reader.legend);
    if (whole) return reader.world;
    world_free(reader.world);
    return NULL;
}
