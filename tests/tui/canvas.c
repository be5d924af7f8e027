// What curses sends, read back through libvterm.
#include "tui/canvas.h"

#include "core/scree.h"
#include "support/test.h"
#include "tui/cast_encoder.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <vterm.h>

// All are in Debian's ncurses-base.
static const char *const terms[] = {"xterm-256color",
                                    "tmux-256color",
                                    "screen-256color",
                                    "screen-256color-bce",
                                    "screen.xterm-256color",
                                    "rxvt-unicode-256color",
                                    "xterm",
                                    "xterm-xfree86",
                                    "tmux",
                                    "screen",
                                    "linux",
                                    "rxvt",
                                    "vt100",
                                    "vt220"};

// Eight colours have pairs for only seven at a time: the size of the frame picks the one left out.
static Color random_color(const Frame *frame, int colors, unsigned *seed) {
    if (!colors || rand_r(seed) % 3 == 0) return NO_COLOR;
    return (Color)(colors == 8 ? (frame->cols + rand_r(seed) % 7) % 8 : rand_r(seed) % colors);
}

static void scribble(Frame *frame, int colors, unsigned *seed) {
    static const uint32_t glyphs[] = {' ', ' ', ' ', ':', '~', 0x2580, 0xe9};
    for (int runs = rand_r(seed) % 60; runs > 0; runs--) {
        const Tile tile = {glyphs[rand_r(seed) % COUNT_OF(glyphs)], rand_r(seed) % 4,
                           random_color(frame, colors, seed), random_color(frame, colors, seed)};
        const int size = frame->cols * frame->rows;
        for (int at = rand_r(seed) % size, left = 1 << rand_r(seed) % 6; left-- && at < size;)
            frame->tiles[at++] = tile;
    }
}

// As when a world falls or pans, which curses answers by scrolling.
static void shift_rows(Frame *frame, unsigned *seed) {
    const int from = rand_r(seed) % frame->rows, to = rand_r(seed) % frame->rows;
    const int count = 1 + rand_r(seed) % (frame->rows - max_int(from, to));
    memmove(frame_row(frame, to), frame_row(frame, from), sizeof(Tile) * frame->cols * count);
}

static int number_of(const VTermColor *color) {
    return VTERM_COLOR_IS_INDEXED(color) ? color->indexed.idx : NO_COLOR;
}

static bool shows(VTermScreen *screen, const Frame *frame) {
    for (int at = 0; at < frame->cols * frame->rows; at++) {
        const Tile tile = frame->tiles[at];
        VTermScreenCell cell;
        vterm_screen_get_cell(screen, (VTermPos){at / frame->cols, at % frame->cols}, &cell);
        if ((cell.chars[0] ? cell.chars[0] : ' ') != tile.glyph) return false;
        if (number_of(&cell.bg) != tile.back) return false;
        if (cell.attrs.reverse != !!(tile.style & STYLE_REVERSE)) return false;
        if (tile.glyph == ' ' && !cell.attrs.reverse) continue;
        if (number_of(&cell.fg) != tile.fore || cell.attrs.bold != (tile.style & STYLE_BOLD))
            return false;
    }
    return true;
}

TEST_EACH(the_screen_shows_each_frame_exactly, COUNT_OF(terms)) {
    Error error;
    Canvas *canvas = canvas_open(terms[_i], &error);
    ck_assert_msg(canvas, "%s", error.text);
    VTerm *term = vterm_new(1, 1);
    vterm_set_utf8(term, 1);
    VTermScreen *screen = vterm_obtain_screen(term);
    vterm_screen_reset(screen, 1);
    Frame frame = {0};
    unsigned seed = _i;
    for (int turn = 0; turn < 200; turn++) {
        if (turn % 50 == 0) {
            ck_assert(frame_resize(&frame, 20 + rand_r(&seed) % 80, 2 + rand_r(&seed) % 30));
            vterm_set_size(term, frame.rows, frame.cols);
        }
        if (turn % 3 == 2)
            shift_rows(&frame, &seed);
        else
            scribble(&frame, canvas_terminfo(canvas)->colors, &seed);
        size_t size;
        const char *bytes = canvas_draw(canvas, &frame, &size);
        vterm_input_write(term, bytes, size);
        ck_assert_msg(shows(screen, &frame), "frame %d is wrong under %s", turn, terms[_i]);
        ck_assert(canvas_draw(canvas, &frame, &size) && size == 0);
    }
    frame_free(&frame);
    vterm_free(term);
    canvas_close(canvas);
}

TEST(the_saved_cursor_is_left_to_the_shell) {
    Canvas *canvas = canvas_open("xterm-256color", &(Error){0});
    Frame frame = {0};
    ck_assert(canvas && frame_resize(&frame, 80, 24));
    for (int col = 0; col < 80; col++) frame_row(&frame, 23)[col].glyph = '_';
    for (unsigned turn = 0, seed = 1; turn < 300; turn++) {
        Frame world = {.cols = 80, .rows = 23, .tiles = frame.tiles};
        if (turn % 4 == 0) scribble(&world, 256, &seed);
        shift_rows(&world, &seed);
        size_t size;
        ck_assert(!strstr(canvas_draw(canvas, &frame, &size), "\0337"));
    }
    frame_free(&frame);
    canvas_close(canvas);
}

TEST(a_frame_of_any_size_is_drawn_where_no_file_can_be_written) {
    Error error;
    Frame frame = {0};
    ck_assert(frame_resize(&frame, 500, 150));
    for (int i = 0; i < 500 * 150; i++)
        frame.tiles[i] = (Tile){0x2580, i % 4, (Color)(100 + i % 101), (Color)(100 + i % 103)};
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, limit.rlim_max});
    Canvas *canvas = canvas_open("xterm-256color", &error);
    size_t size = 0;
    const bool drawn = canvas && canvas_draw(canvas, &frame, &size);
    setrlimit(RLIMIT_FSIZE, &limit);
    ck_assert(drawn && size > 500 * 150 * 20);
    canvas_close(canvas);
    frame_free(&frame);
}

// With `other`, which is drawn on in between.
static char *encode_cast(Canvas *other) {
    Error error;
    CastEncoder *encoder = cast_encoder_open(&error);
    char *all;
    size_t size, length;
    FILE *out = open_memstream(&all, &length);
    Frame frame = {0}, other_frame = {0};
    ck_assert(encoder && frame_resize(&frame, 80, 24) && frame_resize(&other_frame, 100, 50));
    for (unsigned turn = 0, seed = 1, other_seed = 2; turn < 20; turn++) {
        scribble(&frame, 256, &seed);
        if (other) canvas_draw(other, &other_frame, &size);
        fputs(cast_encoder_draw(encoder, &frame, &size), out);
        scribble(&other_frame, 8, &other_seed);
    }
    fclose(out);
    cast_encoder_close(encoder);
    ck_assert(frame_resize(&other_frame, 80, 24));
    if (other) ck_assert(canvas_draw(other, &other_frame, &size) && size > 0);
    frame_free(&frame);
    frame_free(&other_frame);
    return all;
}

TEST(a_cast_is_the_same_whatever_is_around_it) {
    Error error;
    char *alone = encode_cast(NULL);
    setenv("TERM", "vt100", 1);
    setenv("LINES", "5", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setlocale(LC_ALL, "");
    Canvas *live = canvas_open("linux", &error);
    ck_assert_msg(live, "%s", error.text);
    char *beside = encode_cast(live);
    ck_assert(strstr(alone, "▀") && strcmp(alone, beside) == 0);
    canvas_close(live);
    free(alone);
    free(beside);
}

TEST(curses_keeps_no_signal) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGTSTP, SIGWINCH};
    for (int i = 0; i < COUNT_OF(numbers); i++) signal(numbers[i], SIG_DFL);
    free(encode_cast(NULL));
    for (int i = 0; i < COUNT_OF(numbers); i++) ck_assert(signal(numbers[i], SIG_DFL) == SIG_DFL);
}
