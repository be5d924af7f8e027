#include "tui/ansi.h"

#include <string.h>

// The parameters of SGR, the sequence that sets attributes.
enum { BOLD = 1, REVERSE = 7, FORE = 30, BACK = 40, EXTENDED = 8, DEFAULT = 9, BRIGHT = 60 };

// Much quicker than sprintf, and a busy frame has thousands.
static char *add_number(char *end, int number, char after) {
    if (number >= 10) end = add_number(end, number / 10, 0) - 1;
    *end++ = (char)('0' + number % 10);
    *end++ = after;
    return end;
}

char *ansi_counted(char *end, int count, char final) {
    end = stpcpy(end, "\033[");
    if (count != 1) return add_number(end, count, final);
    *end = final;
    return end + 1;
}

// `step` moves by one, and is used while that takes at most three bytes.
static char *add_steps(char *end, int count, const char *step, char final) {
    if (count * (int)strlen(step) > 3) return ansi_counted(end, count, final);
    while (count-- > 0) end = stpcpy(end, step);
    return end;
}

char *ansi_move(char *end, CursorPosition from, CursorPosition to, bool raw) {
    char *const start = end;
    end = add_number(add_number(stpcpy(end, "\033["), to.row + 1, ';'), to.col + 1, 'H');
    if (from.col < 0) return end;
    char relative[ANSI_MOST_BYTES], *at = relative;
    const int across = to.col - from.col, down = to.row - from.row;
    at = down > 0 ? add_steps(at, down, raw ? "\n" : "\033D", 'B')
                  : add_steps(at, -down, "\033[A", 'A');
    if (across < 0 && to.col == 0)
        *at++ = '\r';
    else
        at = across > 0 ? add_steps(at, across, "\033[C", 'C') : add_steps(at, -across, "\b", 'D');
    if (at - relative >= end - start) return end;
    memcpy(start, relative, (size_t)(at - relative));
    return start + (at - relative);
}

static char *add_color(char *end, int layer, Color color) {
    if (color == NO_COLOR) return add_number(end, layer + DEFAULT, ';');
    if (color < 16) return add_number(end, layer + color % 8 + color / 8 * BRIGHT, ';');
    end = add_number(end, layer + EXTENDED, ';');
    if (color < COLOR_RGB) return add_number(stpcpy(end, "5;"), color, ';');
    end = stpcpy(end, "2;");
    for (int shift = 16; shift >= 0; shift -= 8) end = add_number(end, color >> shift & 0xff, ';');
    return end;
}

char *ansi_attributes(char *end, Tile from, Tile to) {
    if (from.fore == to.fore && from.back == to.back && from.style == to.style) return end;
    end = stpcpy(end, "\033[");
    if (to.fore == NO_COLOR && to.back == NO_COLOR && !to.style) return stpcpy(end, "m");
    if (from.style & ~to.style) { // a VT100 has no other way to end a style
        end = add_number(end, 0, ';');
        from = BLANK_TILE;
    }
    if (to.style & ~from.style & STYLE_BOLD) end = add_number(end, BOLD, ';');
    if (to.style & ~from.style & STYLE_REVERSE) end = add_number(end, REVERSE, ';');
    if (to.fore != from.fore) end = add_color(end, FORE, to.fore);
    if (to.back != from.back) end = add_color(end, BACK, to.back);
    end[-1] = 'm';
    return end;
}
