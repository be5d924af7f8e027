#include "tui/canvas.h"

#include "core/scree.h"
#include "tui/color_pairs.h"
#include "tui/escape_filter.h"

#include <curses.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, MOST_TILE_BYTES = 80 };

struct Canvas {
    FILE *pipe_in; // of a pipe, which curses takes for the terminal
    int pipe_out;
    int batch; // how many tiles curses may redraw at once, without filling the pipe
    SCREEN *screen;
    locale_t utf8;
    Terminfo terminfo;
    bool filterable;
    Frame drawn;
    ColorPairs pairs;
    FILE *result; // a stream into the next two
    char *bytes;
    size_t size;
};

// Empties the pipe into the result.
static bool collect(Canvas *canvas) {
    int length = 0;
    ioctl(canvas->pipe_out, FIONREAD, &length);
    char *written = calloc((size_t)length + 1, 1);
    const bool whole = written && read(canvas->pipe_out, written, (size_t)length) == length;
    if (whole && canvas->filterable) escape_filter(written, canvas->drawn.cols, canvas->result);
    if (whole && !canvas->filterable) fputs(written, canvas->result);
    free(written);
    return whole;
}

// A pipe, since a file in memory would fall under the limit on the size of files.
static void open_pipe(Canvas *canvas) {
    int ends[2] = {-1, -1};
    if (pipe2(ends, O_CLOEXEC) == 0) {
        fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES);
        canvas->batch = fcntl(ends[1], F_GETPIPE_SZ) / MOST_TILE_BYTES;
        canvas->pipe_in = fdopen(ends[1], "w");
    }
    canvas->pipe_out = ends[0];
}

// Asked first because newterm leaks when it fails.
static bool is_known(const char *term, int fd) {
    TERMINAL *current = cur_term;
    int status;
    const bool known = setupterm(term, fd, &status) == OK;
    if (cur_term != current) del_curterm(set_curterm(current));
    return known;
}

// Curses would catch signals, and tidy up a terminal that it does not have.
static SCREEN *start_curses(const char *term, FILE *pipe_in) {
    static const int caught[] = {SIGINT, SIGTERM, SIGWINCH, SIGTSTP};
    struct sigaction before[sizeof caught / sizeof *caught];
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++)
        sigaction(caught[i], NULL, &before[i]);
    signal(SIGTSTP, SIG_IGN);
    set_term(NULL); // or else the last screen overrules the next two settings
    use_env(FALSE);
    use_tioctl(TRUE); // or else a terminal whose entry has no size is refused
    SCREEN *screen = is_known(term, fileno(pipe_in)) ? newterm(term, pipe_in, pipe_in) : NULL;
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++)
        sigaction(caught[i], &before[i], NULL);
    return screen;
}

// Joins capabilities, less their padding. Those of curses' own start would also reset the palette.
static void join_capabilities(char text[SEQUENCE_SIZE], const char *const *names) {
    for (; *names; names++) {
        const char *part = tigetstr(*names);
        const size_t length = strlen(text);
        if (part)
            snprintf(text + length, SEQUENCE_SIZE - length, "%.*s", (int)strcspn(part, "$"), part);
    }
}

static bool expands_to(const char *capability, int first, int second, const char *bytes) {
    return capability && strcmp(tiparm(capability, first, second), bytes) == 0;
}

static void read_terminfo(Canvas *canvas) {
    Terminfo *terminfo = &canvas->terminfo;
    terminfo->ansi = strncmp(cursor_address, "\033[", 2) == 0;
    terminfo->direct = tigetnum("colors") > 256;
    if (!terminfo->direct && has_colors() && start_color() == OK && use_default_colors() == OK)
        terminfo->colors = COLORS == 256 ? 256 : COLORS >= 16 ? 16 : COLORS >= 8 ? 8 : 0;
    join_capabilities(terminfo->opening, (const char *[]){"smcup", "civis", "sgr0", "smam", NULL});
    join_capabilities(terminfo->closing, (const char *[]){"sgr0", "clear", "cnorm", "rmcup", NULL});
}

// Whether it writes moves and colours as the filter does.
static bool is_filterable(int colors) {
    return colors && expands_to(cursor_address, 1, 2, "\033[2;3H") && orig_pair &&
           strcmp(orig_pair, "\033[39;49m") == 0 &&
           expands_to(set_a_foreground, 1, 0, "\033[31m") &&
           (colors < 16 || expands_to(set_a_foreground, 9, 0, "\033[91m")) &&
           (colors < 256 || expands_to(set_a_foreground, 99, 0, "\033[38;5;99m"));
}

// Until it has been through endwin once, curses flushes at every move of the cursor.
static void warm_up(Canvas *canvas) {
    idcok(stdscr, FALSE);
    refresh();
    endwin();
    refresh();
    collect(canvas);
}

Canvas *canvas_open(const char *term, Error *error) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) return fail(error, "out of memory"), NULL;
    open_pipe(canvas);
    canvas->result = open_memstream(&canvas->bytes, &canvas->size);
    canvas->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!canvas->pipe_in || !canvas->result || !canvas->utf8) {
        fail(error, "cannot start curses: %s",
             canvas->utf8 ? "out of memory or open files" : "the locale C.UTF-8 is not installed");
        return canvas_close(canvas), NULL;
    }
    const locale_t locale = uselocale(canvas->utf8);
    canvas->screen = start_curses(term, canvas->pipe_in);
    const bool usable = canvas->screen && cursor_address;
    if (usable) {
        read_terminfo(canvas);
        canvas->filterable = is_filterable(canvas->terminfo.colors);
        warm_up(canvas);
    }
    uselocale(locale);
    if (usable) return canvas;
    fail(error,
         canvas->screen ? "TERM=%s cannot move its cursor"
                        : "this system's terminfo does not describe %s",
         term);
    return canvas_close(canvas), NULL;
}

void canvas_close(Canvas *canvas) {
    if (!canvas) return;
    // Curses keeps the screen: before ncurses 6.5, delscreen frees the windows of all the others.
    if (canvas->pipe_in) fclose(canvas->pipe_in);
    if (canvas->pipe_out >= 0) close(canvas->pipe_out);
    if (canvas->result) fclose(canvas->result);
    if (canvas->utf8) freelocale(canvas->utf8);
    frame_free(&canvas->drawn);
    free(canvas->bytes);
    free(canvas);
}

const Terminfo *canvas_terminfo(const Canvas *canvas) {
    return &canvas->terminfo;
}

void canvas_forget(Canvas *canvas) {
    frame_free(&canvas->drawn);
}

static int pair_for(Canvas *canvas, Tile tile) {
    if (tile.fore == NO_COLOR && tile.back == NO_COLOR) return 0;
    if (canvas->terminfo.colors <= FEW_COLORS)
        return color_pairs_find(&canvas->pairs, &canvas->drawn, tile);
    const int pair = alloc_pair(tile.fore, tile.back);
    return max_int(pair, 0);
}

static void put(Canvas *canvas, int col, int row, Tile tile) {
    int pair = pair_for(canvas, tile);
    const attr_t style =
        (tile.style & STYLE_BOLD ? A_BOLD : 0) | (tile.style & STYLE_REVERSE ? A_REVERSE : 0);
    cchar_t cell;
    setcchar(&cell, (wchar_t[]){(wchar_t)tile.glyph, 0}, style, 0, &pair);
    mvadd_wch(row, col, &cell);
}

static void put_changes(Canvas *canvas, const Tile *tiles, int row, int from, int to) {
    Tile *drawn = frame_row(&canvas->drawn, row);
    for (int col = from; col < to; col++) {
        if (tile_equals(tiles[col], drawn[col])) continue;
        const int start = tiles[col].glyph || col == 0 ? col : col - 1; // of a wide character
        drawn[col] = tiles[col];
        if (tiles[start].glyph) put(canvas, start, row, tiles[start]);
    }
}

// Curses saves the cursor to scroll rows that are next to it, and some terminals then forget where
// the shell's was. So it rests on the status line, which never scrolls.
static bool show(Canvas *canvas) {
    return move(canvas->drawn.rows - 1, 0) == OK && refresh() == OK && collect(canvas);
}

static bool put_frame(Canvas *canvas, const Frame *frame, bool cleared) {
    int touched = 0;
    for (int row = 0; row < frame->rows; row++) {
        const Tile *tiles = frame_row(frame, row);
        const Tile *drawn = frame_row(&canvas->drawn, row);
        for (int from = 0, count; from < frame->cols; from += count) {
            count = min_int(frame->cols - from, canvas->batch);
            if (memcmp(tiles + from, drawn + from, (size_t)count * sizeof *tiles) == 0) continue;
            if (touched + count > canvas->batch) {
                if (!show(canvas)) return false;
                touched = 0;
            }
            put_changes(canvas, tiles, row, from, from + count);
            touched += count;
        }
    }
    return !(touched || cleared) || show(canvas);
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
    const locale_t locale = uselocale(canvas->utf8);
    set_term(canvas->screen);
    rewind(canvas->result);
    const bool cleared = !fits(canvas, frame);
    const bool done = (!cleared || start_blank(canvas, frame->cols, frame->rows)) &&
                      put_frame(canvas, frame, cleared) && fputc('\0', canvas->result) != EOF &&
                      fflush(canvas->result) == 0;
    uselocale(locale);
    if (!done) return canvas_forget(canvas), NULL;
    *size = canvas->size - 1;
    return canvas->bytes;
}
