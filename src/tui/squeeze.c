#include "tui/squeeze.h"

#include "io/keys.h"

#include <stdlib.h>
#include <string.h>

// Each colour is kept as the numbers that choose it, such as "38;5;220".
typedef struct {
    char fore[16], back[16];
    bool bold, reverse;
} Pen;

#define PLAIN_PEN ((Pen){"39", "49", false, false})

typedef struct {
    int col, row; // from 1
} Place;

// What curses has asked for is held back until something is drawn with it.
typedef struct {
    FILE *out;
    Pen pen, asked_pen;
    Place place, asked_place;
    bool placed; // whether the cursor's place is known
} Squeezer;

static char *add_number(char *end, const char *number) {
    return stpcpy(stpcpy(end, number), ";");
}

// A blank shows only the background, unless it is reversed.
static void settle_pen(Squeezer *squeezer, bool blank) {
    Pen *pen = &squeezer->pen, asked = squeezer->asked_pen;
    char numbers[2 * sizeof(Pen)], *end = numbers;
    blank &= !asked.reverse;
    if (pen->reverse > asked.reverse || (pen->bold > asked.bold && !blank)) {
        end = add_number(end, "0");
        *pen = PLAIN_PEN;
    }
    if (blank) {
        memcpy(asked.fore, pen->fore, sizeof asked.fore);
        asked.bold = pen->bold;
    }
    if (asked.bold > pen->bold) end = add_number(end, "1");
    if (asked.reverse > pen->reverse) end = add_number(end, "7");
    if (strcmp(asked.fore, pen->fore) != 0) end = add_number(end, asked.fore);
    if (strcmp(asked.back, pen->back) != 0) end = add_number(end, asked.back);
    if (end > numbers) fprintf(squeezer->out, "\033[%.*sm", (int)(end - numbers - 1), numbers);
    *pen = asked;
}

// `step` moves by one, and is shorter than a counted move up to three bytes' worth.
static char *add_move(char *end, int count, const char *step, char final) {
    if (count * (int)strlen(step) > 3) return end + sprintf(end, "\033[%d%c", count, final);
    while (count-- > 0) end = stpcpy(end, step);
    return end;
}

static void settle_place(Squeezer *squeezer) {
    const Place to = squeezer->asked_place;
    const int across = to.col - squeezer->place.col, down = to.row - squeezer->place.row;
    if (squeezer->placed && (across || down)) {
        char absolute[32], relative[32], *end = relative;
        // Not a line feed, which a terminal in its usual mode would turn into a new line.
        end = down > 0 ? add_move(end, down, "\033D", 'B') : add_move(end, -down, "\033[A", 'A');
        end = across > 0 ? add_move(end, across, "\033[C", 'C') : add_move(end, -across, "\b", 'D');
        const int size = sprintf(absolute, "\033[%d;%dH", to.row, to.col);
        fputs(end - relative < size ? relative : absolute, squeezer->out);
    }
    squeezer->place = to;
}

static void ask_pen(Pen *pen, const char *numbers) {
    for (char *end;; numbers = end + 1) {
        const long number = strtol(numbers, &end, 10);
        if (number == 38 || number == 48) end += 3 + strspn(end + 3, "0123456789"); // ";5;N"
        char *color = number / 10 == 3 || number / 10 == 9    ? pen->fore
                      : number / 10 == 4 || number / 10 == 10 ? pen->back
                                                              : NULL;
        if (color) *(char *)mempcpy(color, numbers, (size_t)(end - numbers)) = '\0';
        if (number == 0) *pen = PLAIN_PEN;
        pen->bold |= number == 1;
        pen->reverse |= number == 7;
        if (*end != ';') return;
    }
}

// False if the sequence is not a move, or is one from a place that is not known.
static bool ask_place(Squeezer *squeezer, const char *numbers, char final) {
    Place *place = &squeezer->asked_place;
    char *end;
    const int given = (int)strtol(numbers, &end, 10), number = given ? given : 1;
    switch (final) {
    case 'A': place->row -= number; break;
    case 'B': place->row += number; break;
    case 'C': place->col += number; break;
    case 'D': place->col -= number; break;
    case 'G': place->col = number; break;
    case 'd': place->row = number; break;
    case 'H': *place = (Place){*end == ';' ? (int)strtol(end + 1, NULL, 10) : 1, number}; break;
    default: return false;
    }
    return squeezer->placed;
}

static void pass(Squeezer *squeezer, const char *bytes, size_t size, bool blank) {
    settle_place(squeezer);
    settle_pen(squeezer, blank);
    fwrite_unlocked(bytes, 1, size, squeezer->out);
}

static size_t take_sequence(Squeezer *squeezer, const char *at) {
    if (at[1] == '(') return 3; // picks the usual character set, which is never left
    const size_t size = at[1] == '[' ? 3 + strspn(at + 2, "0123456789;:?") : 2;
    const char final = (char)(at[1] == '[' ? at[size - 1] : 0);
    if (final == 'm') {
        ask_pen(&squeezer->asked_pen, at + 2);
    } else if (!ask_place(squeezer, at + 2, final)) {
        pass(squeezer, at, size, true);
        squeezer->placed = final == 'H' || (squeezer->placed && (final == 'K' || final == 'X'));
    }
    return size;
}

static size_t take_character(Squeezer *squeezer, const char *at, int cols) {
    enum { SHIFT_IN = 0x0f, FIRST_BLOCK = 0x2500, LAST_BLOCK = 0x259f };
    Key key = 0;
    const size_t length = key_decode(at, &key), size = length ? length : 1;
    if (squeezer->placed && (key == '\b' || key == '\r')) {
        squeezer->asked_place.col = key == '\b' ? squeezer->asked_place.col - 1 : 1;
    } else if (key != SHIFT_IN) {
        pass(squeezer, at, size, key <= ' ');
        // Terminals differ on the widths of other characters, and on what the last column does.
        const bool narrow = (key >= ' ' && key <= '~') || (key >= FIRST_BLOCK && key <= LAST_BLOCK);
        squeezer->placed &= narrow && squeezer->place.col < cols;
        squeezer->asked_place.col = ++squeezer->place.col;
    }
    return size;
}

void squeeze(const char *bytes, int cols, FILE *out) {
    Squeezer squeezer = {.out = out, .pen = PLAIN_PEN, .asked_pen = PLAIN_PEN};
    while (*bytes)
        bytes += *bytes == '\033' ? take_sequence(&squeezer, bytes)
                                  : take_character(&squeezer, bytes, cols);
    pass(&squeezer, "", 0, false);
}
