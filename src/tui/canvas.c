#include "tui/canvas.h"

#include "tui/squeeze.h"

#include <curses.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <term.h>
#include <unistd.h>

struct Canvas {
    FILE *memory; // what curses takes for the terminal
    SCREEN *screen;
    locale_t utf8;
    Abilities abilities;
    bool squeezable;
    Frame drawn;
    FILE *result; // a stream into the next two
    char *bytes;
    size_t size;
};

// Hands over what curses has written since the last call.
static const char *take_output(Canvas *canvas, size_t *size) {
    const int fd = fileno(canvas->memory);
    const size_t length = (size_t)lseek(fd, 0, SEEK_CUR);
    char *written = calloc(length + 1, 1);
    const bool read = written && pread(fd, written, length, 0) == (ssize_t)length;
    lseek(fd, 0, SEEK_SET);
    rewind(canvas->result);
    if (read && canvas->squeezable) squeeze(written, canvas->drawn.cols, canvas->result);
    if (read && !canvas->squeezable) fwrite(written, 1, length, canvas->result);
    free(written);
    if (!read || fputc('\0', canvas->result) == EOF || fflush(canvas->result) != 0) return NULL;
    *size = canvas->size - 1;
    return canvas->bytes;
}

// Curses would catch signals, and tidy up a terminal that it does not have.
static SCREEN *start_curses(const char *term, FILE *memory) {
    static const int caught[] = {SIGINT, SIGTERM, SIGWINCH, SIGTSTP};
    struct sigaction before[sizeof caught / sizeof *caught];
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++)
        sigaction(caught[i], NULL, &before[i]);
    signal(SIGTSTP, SIG_IGN);
    use_env(FALSE);
    use_tioctl(TRUE); // or else a terminal whose entry has no size is refused
    SCREEN *screen = newterm(term, memory, memory);
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++)
        sigaction(caught[i], &before[i], NULL);
    return screen;
}

// Joins capabilities, less their padding. Those of curses' own start would also reset the palette.
static void spell(char text[SPELL_SIZE], const char *const *names) {
    for (; *names; names++) {
        const char *part = tigetstr(*names);
        const size_t length = strlen(text);
        if (part)
            snprintf(text + length, SPELL_SIZE - length, "%.*s", (int)strcspn(part, "$"), part);
    }
}

static bool spells(const char *capability, int first, int second, const char *bytes) {
    return capability && strcmp(tiparm(capability, first, second), bytes) == 0;
}

static void learn_abilities(Canvas *canvas) {
    Abilities *can = &canvas->abilities;
    can->ansi = strncmp(cursor_address, "\033[", 2) == 0;
    can->direct = tigetnum("colors") > 256;
    if (!can->direct && has_colors() && start_color() == OK && use_default_colors() == OK)
        can->colors = COLORS == 256 ? 256 : COLORS >= 16 ? 16 : COLORS >= 8 ? 8 : 0;
    spell(can->opening, (const char *[]){"smcup", "civis", "sgr0", "smam", NULL});
    spell(can->closing, (const char *[]){"sgr0", "clear", "cnorm", "rmcup", NULL});
    canvas->squeezable = can->colors && spells(cursor_address, 1, 2, "\033[2;3H") &&
                         spells(set_a_foreground, 1, 0, "\033[31m") && orig_pair &&
                         strcmp(orig_pair, "\033[39;49m") == 0;
}

// Until it has been through endwin once, curses flushes at every move of the cursor.
static void warm_up(Canvas *canvas) {
    leaveok(stdscr, TRUE);
    idcok(stdscr, FALSE);
    refresh();
    endwin();
    refresh();
    lseek(fileno(canvas->memory), 0, SEEK_SET);
}

Canvas *canvas_open(const char *term, Error *error) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) return fail(error, "out of memory"), NULL;
    canvas->memory = fdopen(memfd_create("screen", MFD_CLOEXEC), "w+");
    canvas->result = open_memstream(&canvas->bytes, &canvas->size);
    canvas->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!canvas->memory || !canvas->result || !canvas->utf8) {
        fail(error, "cannot start curses: %s",
             canvas->utf8 ? "out of memory or open files" : "the locale C.UTF-8 is not installed");
        return canvas_close(canvas), NULL;
    }
    const locale_t locale = uselocale(canvas->utf8);
    canvas->screen = start_curses(term, canvas->memory);
    const bool usable = canvas->screen && cursor_address;
    if (usable) {
        learn_abilities(canvas);
        warm_up(canvas);
    }
    uselocale(locale);
    if (usable) return canvas;
    fail(error, canvas->screen ? "TERM=%s cannot move its cursor" : "terminfo has no %s", term);
    return canvas_close(canvas), NULL;
}

void canvas_close(Canvas *canvas) {
    if (!canvas) return;
    // Curses keeps the screen: before ncurses 6.5, delscreen frees the windows of all the others.
    if (canvas->memory) fclose(canvas->memory);
    if (canvas->result) fclose(canvas->result);
    if (canvas->utf8) freelocale(canvas->utf8);
    frame_free(&canvas->drawn);
    free(canvas->bytes);
    free(canvas);
}

const Abilities *canvas_abilities(const Canvas *canvas) {
    return &canvas->abilities;
}

void canvas_forget(Canvas *canvas) {
    frame_free(&canvas->drawn);
    canvas->drawn = (Frame){0};
}

static void put(int col, int row, Tile tile) {
    const bool plain = tile.fore == NO_COLOR && tile.back == NO_COLOR;
    int pair = plain ? 0 : alloc_pair(tile.fore, tile.back);
    if (pair < 0) pair = 0;
    const attr_t style =
        (tile.style & STYLE_BOLD ? A_BOLD : 0) | (tile.style & STYLE_REVERSE ? A_REVERSE : 0);
    cchar_t cell;
    setcchar(&cell, (wchar_t[]){(wchar_t)tile.glyph, 0}, style, 0, &pair);
    mvadd_wch(row, col, &cell);
}

static void put_row(const Tile *tiles, const Tile *before, int row, int cols) {
    for (int col = 0; col < cols; col++) {
        if (memcmp(&tiles[col], &before[col], sizeof *tiles) == 0) continue;
        const int start = tiles[col].glyph || col == 0 ? col : col - 1; // of a wide character
        if (tiles[start].glyph) put(start, row, tiles[start]);
    }
}

static bool has_size(const WINDOW *window, const Frame *frame) {
    return getmaxx(window) == frame->cols && getmaxy(window) == frame->rows;
}

// Before ncurses 6.5, resizing one screen also resizes the windows of any other: so check each.
static bool fits(const Canvas *canvas, const Frame *frame) {
    return canvas->drawn.cols == frame->cols && canvas->drawn.rows == frame->rows &&
           has_size(stdscr, frame) && has_size(curscr, frame) && has_size(newscr, frame);
}

static bool start_blank(Canvas *canvas, int cols, int rows) {
    return frame_resize(&canvas->drawn, cols, rows) && resize_term(rows, cols) == OK &&
           wresize(stdscr, rows, cols) == OK && wresize(curscr, rows, cols) == OK &&
           wresize(newscr, rows, cols) == OK && clear() == OK;
}

const char *canvas_draw(Canvas *canvas, const Frame *frame, size_t *size) {
    Frame *drawn = &canvas->drawn;
    set_term(canvas->screen);
    bool changed = !fits(canvas, frame);
    if (changed && !start_blank(canvas, frame->cols, frame->rows))
        return canvas_forget(canvas), NULL;
    const locale_t locale = uselocale(canvas->utf8);
    const size_t row_size = (size_t)frame->cols * sizeof(Tile);
    for (int row = 0; row < frame->rows; row++) {
        if (memcmp(frame_row(frame, row), frame_row(drawn, row), row_size) == 0) continue;
        put_row(frame_row(frame, row), frame_row(drawn, row), row, frame->cols);
        memcpy(frame_row(drawn, row), frame_row(frame, row), row_size);
        changed = true;
    }
    if (changed) refresh();
    uselocale(locale);
    return take_output(canvas, size);
}
