#include "io/sand_text.h"

#include "io/keys.h"

#include <string.h>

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

// A link or a title ends at a bell, or at the escape sequence that is there to end it.
static size_t skip_string(Line line, size_t at) {
    while (at < line.length && line.text[at] != '\a' && line.text[at] != ESCAPE) at++;
    return at;
}

// Steps over a colour or other escape sequence, as ls, lolcat and toilet write them.
static size_t skip_escape(Line line, size_t at) {
    if (++at == line.length) return at;
    const char kind = line.text[at++];
    if (kind == '(') return at + 1;
    if (kind == ']') return skip_string(line, at);
    if (kind != '[') return at;
    while (at < line.length && line.text[at] >= ' ' && line.text[at] < '@') at++;
    return at + 1;
}

// Bytes that are not UTF-8 count as a character each.
static size_t next_character(Line line, size_t at, Key *character) {
    const size_t length = utf8_decode_within(line.text + at, line.length - at, character);
    if (!length) *character = '?';
    return at + (length ? length : 1);
}

typedef struct {
    World *world; // NULL while measuring
    Kind sand;
    int left, top; // where the text starts
    int64_t cols, rows;
} TextLayout;

static void add_character(TextLayout *layout, int64_t col, int64_t row, int halves) {
    if (col >= layout->cols) layout->cols = col + 1;
    layout->rows = row + 1;
    for (int half = 0; half < 2 && layout->world; half++) {
        const int x = layout->left + (int)col, y = layout->top - 2 * (int)row - half;
        if (halves & (half ? LOWER : UPPER))
            world_set(layout->world, x, y, world_fresh(layout->world, layout->sand, x, y));
    }
}

static void print_line(TextLayout *layout, Line line, int64_t row) {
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
        if (halves_of(character)) add_character(layout, col, row, halves_of(character));
        col++;
    }
}

static void print_text(TextLayout *layout, Lines lines) {
    for (Line line; lines_next(&lines, &line);) print_line(layout, line, lines.number - 1);
}

World *sand_text_read(const Document *document, const ImportOptions *options, Error *error) {
    Lines lines;
    TextLayout layout = {0};
    if (!lines_begin(&lines, document, error)) return NULL;
    materials_find(options->materials, "sand", &layout.sand);
    print_text(&layout, lines);
    if (!layout.rows) return fail_at(error, document->name, 0, "there is no text to pour"), NULL;

    const int64_t tall = 2 * layout.rows;
    if (tall > WORLD_MAX_SIDE || layout.cols > WORLD_MAX_SIDE) {
        fail_at(error, document->name, 0, "too much text: at most %d lines of %d characters fit",
                WORLD_MAX_SIDE / 2, WORLD_MAX_SIDE);
        return NULL;
    }
    const int64_t width =
        options->width ? options->width : max_int64(options->fit_width, layout.cols);
    const int64_t height = options->height ? options->height : max_int64(options->fit_height, tall);
    if (layout.cols > width || tall > height) {
        fail_at(error, document->name, 0,
                "the text does not fit: give a --size of at least %lldx%lld",
                (long long)layout.cols, (long long)tall);
        return NULL;
    }
    layout.world = import_new_world(options, document->name, width, height, error);
    if (!layout.world) return NULL;
    layout.left = (int)(width - layout.cols) / 2;
    // Characters pair cells from the floor, so each line must start on an odd row.
    layout.top = (int)(tall - 1 + (height - tall) * 3 / 8 * 2);
    print_text(&layout, lines);
    return layout.world;
}
