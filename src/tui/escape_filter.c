#include "tui/escape_filter.h"

#include "io/utf8.h"
#include "view/frame.h"

#include <string.h>

typedef struct {
    Color fore, back;
    bool bold, reverse;
} TextAttributes;

#define PLAIN_PEN ((TextAttributes){NO_COLOR, NO_COLOR, false, false})

// The parameters of SGR, the sequence that sets attributes.
enum {
    RESET = 0,
    BOLD = 1,
    REVERSE = 7,
    NOT_REVERSE = 27,
    FORE = 30,
    BACK = 40,
    INDEXED = 8,
    USUAL = 9,
    BRIGHT = 60
};

typedef struct {
    int col, row; // from 1
} CursorPosition;

// What curses has asked for is held back until something is drawn with it.
typedef struct {
    FILE *out;
    TextAttributes pen, asked_pen;
    CursorPosition place, asked_place;
    bool placed; // whether the cursor's place is known
} EscapeFilter;

// Much quicker than sprintf, and a busy frame has thousands.
static char *add_number(char *end, int number, char after) {
    if (number >= 10) end = add_number(end, number / 10, 0) - 1;
    *end++ = (char)('0' + number % 10);
    *end++ = after;
    return end;
}

static char *add_color(char *end, int layer, Color color) {
    if (color == NO_COLOR) return add_number(end, layer + USUAL, ';');
    if (color < 16) return add_number(end, layer + color % 8 + color / 8 * BRIGHT, ';');
    return add_number(stpcpy(add_number(end, layer + INDEXED, ';'), "5;"), color, ';');
}

static void emit(const EscapeFilter *filter, const char *bytes, const char *end) {
    while (bytes < end) putc_unlocked(*bytes++, filter->out);
}

// A blank shows only the background, unless it is reversed.
static void send_attributes(EscapeFilter *filter, bool blank) {
    TextAttributes *pen = &filter->pen, asked = filter->asked_pen;
    char sequence[40], *const numbers = stpcpy(sequence, "\033["), *end = numbers;
    blank &= !asked.reverse;
    if (pen->reverse > asked.reverse || (pen->bold > asked.bold && !blank)) {
        end = add_number(end, RESET, ';');
        *pen = PLAIN_PEN;
    }
    if (blank) asked.fore = pen->fore, asked.bold = pen->bold;
    if (asked.bold > pen->bold) end = add_number(end, BOLD, ';');
    if (asked.reverse > pen->reverse) end = add_number(end, REVERSE, ';');
    if (asked.fore != pen->fore) end = add_color(end, FORE, asked.fore);
    if (asked.back != pen->back) end = add_color(end, BACK, asked.back);
    *pen = asked;
    if (end == numbers) return;
    end[-1] = 'm';
    emit(filter, sequence, end);
}

// `step` moves by one, and is shorter than a counted move up to three bytes' worth.
static char *add_move(char *end, int count, const char *step, char final) {
    if (count * (int)strlen(step) > 3) return add_number(stpcpy(end, "\033["), count, final);
    while (count-- > 0) end = stpcpy(end, step);
    return end;
}

static void send_move(EscapeFilter *filter) {
    const CursorPosition to = filter->asked_place;
    const int across = to.col - filter->place.col, down = to.row - filter->place.row;
    if (filter->placed && (across || down)) {
        char absolute[32], relative[32], *end = relative;
        // Not a line feed, which a terminal in its usual mode would turn into a new line.
        end = down > 0 ? add_move(end, down, "\033D", 'B') : add_move(end, -down, "\033[A", 'A');
        end = across > 0 ? add_move(end, across, "\033[C", 'C') : add_move(end, -across, "\b", 'D');
        const char *absolute_end =
            add_number(add_number(stpcpy(absolute, "\033["), to.row, ';'), to.col, 'H');
        if (end - relative < absolute_end - absolute)
            emit(filter, relative, end);
        else
            emit(filter, absolute, absolute_end);
    }
    filter->place = to;
}

// Steps over the digits. None make 0.
static int take_number(const char **at) {
    int number = 0;
    while (**at >= '0' && **at <= '9') number = 10 * number + *(*at)++ - '0';
    return number;
}

static Color take_color(const char **at, int number) {
    if (number % 10 == USUAL) return NO_COLOR;
    if (number % 10 != INDEXED) return (Color)(number % 10 + (number > BRIGHT ? 8 : 0));
    *at += strlen(";5;");
    return (Color)take_number(at);
}

static void parse_attributes(TextAttributes *pen, const char *at) {
    do {
        const int number = take_number(&at), layer = (number - number % 10) % BRIGHT;
        if (layer == FORE) pen->fore = take_color(&at, number);
        if (layer == BACK) pen->back = take_color(&at, number);
        if (number == RESET) *pen = PLAIN_PEN;
        pen->bold |= number == BOLD;
        pen->reverse = number == REVERSE || (pen->reverse && number != NOT_REVERSE);
    } while (*at++ == ';');
}

// False if the sequence is not a move, or is one from a place that is not known.
static bool parse_move(EscapeFilter *filter, const char *numbers, char final) {
    CursorPosition *place = &filter->asked_place;
    const int given = take_number(&numbers), number = given ? given : 1;
    switch (final) {
    case 'A': place->row -= number; break;
    case 'B': place->row += number; break;
    case 'C': place->col += number; break;
    case 'D': place->col -= number; break;
    case 'G': place->col = number; break;
    case 'd': place->row = number; break;
    case 'H':
        *place = (CursorPosition){*numbers++ == ';' ? take_number(&numbers) : 1, number};
        break;
    default: return false;
    }
    return filter->placed;
}

static void pass(EscapeFilter *filter, const char *bytes, size_t size, bool blank) {
    send_move(filter);
    send_attributes(filter, blank);
    emit(filter, bytes, bytes + size);
}

static size_t take_sequence(EscapeFilter *filter, const char *at) {
    if (at[1] == '(') return 3; // picks the usual character set, which is never left
    size_t size = 2;
    while (at[1] == '[' && at[size] && at[size++] < '@') continue;
    const char final = (char)(at[1] == '[' ? at[size - 1] : 0);
    if (final == 'm') {
        parse_attributes(&filter->asked_pen, at + 2);
    } else if (!parse_move(filter, at + 2, final)) {
        pass(filter, at, size, true);
        filter->placed = final == 'H' || (filter->placed && (final == 'K' || final == 'X'));
    }
    return size;
}

static size_t take_character(EscapeFilter *filter, const char *at, int cols) {
    enum { SHIFT_IN = 0x0f, FIRST_BLOCK = 0x2500, LAST_BLOCK = 0x259f };
    int32_t key = 0;
    const size_t length = utf8_decode(at, &key), size = length ? length : 1;
    if (filter->placed && (key == '\b' || key == '\r')) {
        filter->asked_place.col = key == '\b' ? filter->asked_place.col - 1 : 1;
    } else if (key != SHIFT_IN) {
        pass(filter, at, size, key <= ' ');
        // Terminals differ on the widths of other characters, and on what the last column does.
        const bool narrow = (key >= ' ' && key <= '~') || (key >= FIRST_BLOCK && key <= LAST_BLOCK);
        filter->placed &= narrow && filter->place.col < cols;
        filter->asked_place.col = ++filter->place.col;
    }
    return size;
}

void escape_filter(const char *bytes, int cols, FILE *out) {
    EscapeFilter filter = {.out = out, .pen = PLAIN_PEN, .asked_pen = PLAIN_PEN};
    while (*bytes)
        bytes +=
            *bytes == '\033' ? take_sequence(&filter, bytes) : take_character(&filter, bytes, cols);
    pass(&filter, "", 0, false);
}
