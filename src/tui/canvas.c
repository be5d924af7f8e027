#include "tui/canvas.h"

#include <curses.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <term.h>
#include <unistd.h>

// Curses writes over a gap this short between two changes, rather than moving across it.
enum { SHORT_GAP = 12 };

struct Canvas {
    FILE *memory;
    SCREEN *screen;
    locale_t utf8;
    Abilities abilities;
    Frame drawn;
    char *bytes;
    size_t capacity;
};

// What curses has written since the last call.
static const char *take_output(Canvas *canvas, size_t *size) {
    const int fd = fileno(canvas->memory);
    *size = (size_t)lseek(fd, 0, SEEK_CUR);
    if (*size >= canvas->capacity) {
        free(canvas->bytes);
        canvas->bytes = malloc(2 * *size + 1);
        canvas->capacity = canvas->bytes ? 2 * *size + 1 : 0;
    }
    lseek(fd, 0, SEEK_SET);
    if (!canvas->bytes || pread(fd, canvas->bytes, *size, 0) != (ssize_t)*size) return NULL;
    canvas->bytes[*size] = '\0';
    return canvas->bytes;
}

static void take_output_as(Canvas *canvas, char *text, size_t room) {
    size_t size;
    const char *bytes = take_output(canvas, &size);
    snprintf(text, room, "%s", bytes ? bytes : "");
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

// Falling sand looks like scrolled or shifted text, and treating it so costs more than it saves.
// Many terminals that call themselves xterm cannot repeat a character, and tab stops can be moved.
static void shun_capabilities(void) {
    change_scroll_region = scroll_forward = scroll_reverse = parm_index = parm_rindex = NULL;
    repeat_char = tab = back_tab = orig_colors = NULL;
    idcok(stdscr, FALSE);
}

static void learn_abilities(Canvas *canvas) {
    Abilities *can = &canvas->abilities;
    can->ansi = strncmp(cursor_address, "\033[", 2) == 0;
    can->direct = max_colors > 256;
    if (!can->direct && has_colors() && start_color() == OK && use_default_colors() == OK)
        can->colors = COLORS == 256 ? 256 : COLORS >= 16 ? 16 : COLORS >= 8 ? 8 : 0;

    // A round trip through endwin shows what curses sends at each end. It also stops curses from
    // flushing at every move of the cursor.
    resize_term(1, 1);
    leaveok(stdscr, TRUE);
    curs_set(0);
    refresh();
    take_output_as(canvas, can->opening, sizeof can->opening);
    wrefresh(curscr);
    endwin();
    take_output_as(canvas, can->closing, sizeof can->closing);
    refresh();
    take_output_as(canvas, can->opening, sizeof can->opening);
}

Canvas *canvas_open(const char *term, Error *error) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) return fail(error, "out of memory"), NULL;
    canvas->memory = fdopen(memfd_create("screen", MFD_CLOEXEC), "w+");
    canvas->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!canvas->memory || !canvas->utf8) {
        fail(error, "cannot start curses: %s",
             canvas->memory ? "the locale C.UTF-8 is not installed" : "too many open files");
        return canvas_close(canvas), NULL;
    }
    const locale_t locale = uselocale(canvas->utf8);
    canvas->screen = start_curses(term, canvas->memory);
    const bool usable = canvas->screen && cursor_address;
    if (usable) {
        shun_capabilities();
        learn_abilities(canvas);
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

static bool is_clear(Tile tile) {
    return tile.glyph == ' ' && !(tile.style & STYLE_REVERSE);
}

// `pen` is the tile sent before. Where only the background shows, keeping its colour and weight
// saves changing them.
static void put(int col, int row, Tile tile, Tile *pen) {
    if (is_clear(tile)) {
        tile.fore = pen->fore;
        tile.style = pen->style & STYLE_BOLD;
    }
    *pen = tile;
    const bool plain = tile.fore == NO_COLOR && tile.back == NO_COLOR;
    int pair = plain ? 0 : alloc_pair(tile.fore, tile.back);
    if (pair < 0) pair = 0;
    const attr_t style =
        (tile.style & STYLE_BOLD ? A_BOLD : 0) | (tile.style & STYLE_REVERSE ? A_REVERSE : 0);
    cchar_t cell;
    setcchar(&cell, (wchar_t[]){(wchar_t)tile.glyph, 0}, style, 0, &pair);
    mvadd_wch(row, col, &cell);
}

static void put_row(const Tile *tiles, const Tile *before, int row, int cols, Tile *pen) {
    int last = -SHORT_GAP - 1;
    for (int col = 0; col < cols; col++) {
        if (memcmp(&tiles[col], &before[col], sizeof *tiles) == 0) continue;
        const bool second_half = !tiles[col].glyph && col > 0;
        for (int at = col - last <= SHORT_GAP ? last + 1 : col - second_half; at <= col; at++)
            if (tiles[at].glyph) put(at, row, tiles[at], pen);
        last = col;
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
    Tile pen = BLANK_TILE;
    for (int row = 0; row < frame->rows; row++) {
        if (memcmp(frame_row(frame, row), frame_row(drawn, row), row_size) == 0) continue;
        put_row(frame_row(frame, row), frame_row(drawn, row), row, frame->cols, &pen);
        memcpy(frame_row(drawn, row), frame_row(frame, row), row_size);
        changed = true;
    }
    if (changed) refresh();
    uselocale(locale);
    return take_output(canvas, size);
}
