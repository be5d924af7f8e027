#include "io/sand_text.h"

#include "io/keys.h"

#include <string.h>
#include <sys/param.h>

enum { TAB_STOP = 8, ESCAPE = 0x1b, NO_BREAK_SPACE = 0xa0 };
enum { UPPER = 1, LOWER = 2 };

// A character is two cells tall, and fills the half or halves in which its ink lies.
static int halves_of(Key character) {
    switch (character) {
    case ' ':
    case NO_BREAK_SPACE:
    case 0x2800: // blank braille
    case 0x3000: return 0;
    case '_':
    case '.':
    case ',':
    case 0x2584: return LOWER;
    case '\'':
    case '`':
    case '"':
    case '^':
    case 0x2580: return UPPER;
    default: return UPPER | LOWER;
    }
}

// Steps over a colour or other escape sequence, as lolcat and toilet write them.
static size_t skip_escape(Line line, size_t at) {
    if (++at == line.length) return at;
    const char kind = line.text[at++];
    if (kind == '(') return at + 1;
    if (kind != '[') return at;
    while (at < line.length && line.text[at] >= ' ' && line.text[at] < '@') at++;
    return at + 1;
}

// Bytes that are not UTF-8 count as a character each.
static size_t next_character(Line line, size_t at, Key *character) {
    char bytes[5] = "";
    memcpy(bytes, line.text + at, line.length - at < 4 ? line.length - at : 4);
    const size_t length = utf8_decode(bytes, character);
    if (!length) *character = '?';
    return at + (length ? length : 1);
}

typedef struct {
    World *world; // NULL while measuring
    Kind sand;
    int left, top; // where the text starts
    int64_t cols, rows;
} Sheet;

static void ink(Sheet *sheet, int64_t col, int64_t row, int halves) {
    if (col >= sheet->cols) sheet->cols = col + 1;
    sheet->rows = row + 1;
    for (int half = 0; half < 2 && sheet->world; half++) {
        const int x = sheet->left + (int)col, y = sheet->top - 2 * (int)row - half;
        if (halves & (half ? LOWER : UPPER))
            world_set(sheet->world, x, y, world_fresh(sheet->world, sheet->sand, x, y));
    }
}

static void print_line(Sheet *sheet, Line line, int64_t row) {
    int64_t col = 0;
    for (size_t at = 0; at < line.length;) {
        if (line.text[at] == ESCAPE) {
            at = skip_escape(line, at);
            continue;
        }
        Key character;
        at = next_character(line, at, &character);
        if (character == '\t') col += TAB_STOP - col % TAB_STOP;
        if (character == '\b' && col) col--;
        if (!key_is_text(character) || (character >= 0x300 && character < 0x370)) continue;
        if (halves_of(character)) ink(sheet, col, row, halves_of(character));
        col++;
    }
}

static void print_text(Sheet *sheet, Lines lines) {
    for (Line line; lines_next(&lines, &line);) print_line(sheet, line, lines.number - 1);
}

World *sand_text_read(const Document *document, const ImportOptions *options, Error *error) {
    Lines lines;
    Sheet sheet = {0};
    if (!lines_begin(&lines, document, error)) return NULL;
    materials_find(options->materials, "sand", &sheet.sand);
    print_text(&sheet, lines);
    if (!sheet.rows) return fail_at(error, document->name, 0, "there is no text to pour"), NULL;

    const int64_t tall = 2 * sheet.rows;
    const int64_t width = options->width ? options->width : MAX(options->fit_width, sheet.cols);
    const int64_t height = options->height ? options->height : MAX(options->fit_height, tall);
    if (sheet.cols > width || tall > height) {
        fail_at(error, document->name, 0, "the text needs a world of %lldx%lld",
                (long long)sheet.cols, (long long)tall);
        return NULL;
    }
    sheet.world = import_new_world(options, document->name, width, height, error);
    if (!sheet.world) return NULL;
    sheet.left = (int)(width - sheet.cols) / 2;
    // Characters pair cells from the floor, so each line must start on an odd row.
    sheet.top = (int)(tall - 1 + (height - tall) * 3 / 8 * 2);
    print_text(&sheet, lines);
    return sheet.world;
}
