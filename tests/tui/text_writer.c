// What the writer sends, read back through libvterm.
#include "tui/text_writer.h"

#include "core/scree.h"
#include "player/solo.h"
#include "support/screen.h"
#include "support/test.h"
#include "tui/cast_encoder.h"
#include "tui/frame_sender.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

// Few enough that some repeat.
static Color random_color(int colors, unsigned *seed) {
    if (!colors || rand_r(seed) % 3 == 0) return NO_COLOR;
    if (colors < TRUE_COLORS || rand_r(seed) % 8 == 0) return rand_r(seed) % min_int(colors, 256);
    return COLOR_RGB + rand_r(seed) % 12 * 0x151617;
}

static void scribble(Frame *frame, int colors, unsigned *seed) {
    static const uint32_t glyphs[] = {' ', ' ', ' ', ':', '~', 0x2580, 0xe9, 0x1fb05, 0x1cd00};
    for (int runs = rand_r(seed) % 60; runs > 0; runs--) {
        const Tile tile = {glyphs[rand_r(seed) % COUNT_OF(glyphs)], rand_r(seed) % 4,
                           random_color(colors, seed), random_color(colors, seed)};
        const int size = frame->cols * frame->rows;
        for (int at = rand_r(seed) % size, left = 1 << rand_r(seed) % 6; left-- && at < size;)
            frame->tiles[at++] = tile;
    }
}

// As when a world falls or pans.
static void shift_rows(Frame *frame, unsigned *seed) {
    const int from = rand_r(seed) % frame->rows, to = rand_r(seed) % frame->rows;
    const int count = 1 + rand_r(seed) % (frame->rows - max_int(from, to));
    memmove(frame_row(frame, to), frame_row(frame, from), sizeof(Tile) * frame->cols * count);
}

static int number_of(const VTermColor *color) {
    if (VTERM_COLOR_IS_DEFAULT_FG(color) || VTERM_COLOR_IS_DEFAULT_BG(color)) return NO_COLOR;
    if (VTERM_COLOR_IS_INDEXED(color)) return color->indexed.idx;
    return COLOR_RGB + (int)rgb_of(color->rgb.red, color->rgb.green, color->rgb.blue);
}

static bool shows(VTermScreen *screen, const Frame *frame) {
    for (int at = 0; at < frame->cols * frame->rows; at++) {
        const Tile tile = frame->tiles[at];
        VTermScreenCell cell;
        vterm_screen_get_cell(screen, (VTermPos){at / frame->cols, at % frame->cols}, &cell);
        if (!tile.glyph) continue;
        if ((cell.chars[0] ? cell.chars[0] : ' ') != tile.glyph) return false;
        if (number_of(&cell.bg) != tile.back) return false;
        if (cell.attrs.reverse != !!(tile.style & STYLE_REVERSE)) return false;
        if (tile.glyph == ' ' && !cell.attrs.reverse) continue;
        if (number_of(&cell.fg) != tile.fore || cell.attrs.bold != (tile.style & STYLE_BOLD))
            return false;
    }
    return true;
}

TEST_EACH(the_screen_shows_each_frame_exactly, 2 * COUNT_OF(terms)) {
    const char *name = terms[_i / 2];
    TextWriter writer = {.raw = _i % 2};
    ck_assert(terminfo_read(&writer.terminfo, name));
    const int colors = _i % 2 && writer.terminfo.colors ? TRUE_COLORS : writer.terminfo.colors;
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
            scribble(&frame, colors, &seed);
        Buffer out = {0};
        text_writer_draw(&writer, &frame, &out);
        vterm_input_write(term, out.bytes, out.size);
        ck_assert_msg(shows(screen, &frame), "frame %d is wrong under %s", turn, name);
        out.size = 0;
        text_writer_draw(&writer, &frame, &out);
        ck_assert(out.size == 0 && !out.failed);
        buffer_free(&out);
    }
    frame_free(&frame);
    vterm_free(term);
    text_writer_forget(&writer);
}

static const Display displays[] = {
    {.colors = TRUE_COLORS, .unicode = true, .fine = FINE_OCTANTS},
    {.colors = 256, .unicode = true, .fine = FINE_SEXTANTS, .light = true},
    {.colors = 16, .unicode = true, .fine = FINE_SEXTANTS},
    {.colors = 0, .unicode = true, .fine = FINE_OCTANTS}};

// A volcano plays on, and now and then the link has room for only part of it.
TEST_EACH(the_screen_shows_the_game_in_each_mode, GLYPHS_PIXELS *COUNT_OF(displays)) {
    const TermCaps caps = {.display = displays[_i / GLYPHS_PIXELS]};
    World *world = empty_world(120, 76, 1);
    ck_assert(world_generate(world, "volcano"));
    Player *player = screen_game(world, 60, 20);
    command(player,
            (const char *[]){"glyphs ascii", "glyphs blocks", "glyphs fine"}[_i % GLYPHS_PIXELS]);
    command(player, "zoom fit");
    type(player, ":material fire\r\r");
    VTerm *term = vterm_new(20, 60);
    vterm_set_utf8(term, 1);
    VTermScreen *screen = vterm_obtain_screen(term);
    vterm_screen_reset(screen, 1);
    Terminal terminal = {0};
    ck_assert(terminfo_read(&terminal.terminfo, "xterm-256color"));
    FrameSender sender = {0};
    for (int turn = 0; turn < 12; turn++) {
        if (turn % 4 == 1) type(player, turn == 5 ? "m" : "\033");
        step(player, 10);
        const Frame *frame = screen_frame(player, caps.display);
        for (int tries = 0, whole = false; !whole; terminal.queue.size = 0) {
            whole = frame_sender_send(&sender, frame, &caps, turn % 2 ? 500 : 1 << 20, &terminal);
            vterm_input_write(term, terminal.queue.bytes, terminal.queue.size);
            ck_assert_int_lt(++tries, 200);
        }
        ck_assert_msg(shows(screen, frame), "frame %d is wrong", turn);
    }
    frame_sender_forget(&sender);
    buffer_free(&terminal.queue);
    vterm_free(term);
    solo_free(player);
}

TEST(wide_characters_survive_being_shifted) {
    TextWriter writer = {0};
    VTerm *term = vterm_new(2, 20);
    vterm_set_utf8(term, 1);
    VTermScreen *screen = vterm_obtain_screen(term);
    vterm_screen_reset(screen, 1);
    Frame frame = {0};
    for (unsigned turn = 0, seed = 1; turn < 300; turn++) {
        ck_assert(frame_resize(&frame, 20, 2));
        for (int col = 0; col < 19; col++) {
            const bool wide = rand_r(&seed) % 2;
            frame.tiles[col] = (Tile){wide ? 0x6c34 : 'x', 0, 100 + rand_r(&seed) % 2, NO_COLOR};
            if (wide) frame.tiles[col + 1] = frame.tiles[col], frame.tiles[++col].glyph = 0;
        }
        Buffer out = {0};
        text_writer_draw(&writer, &frame, &out);
        vterm_input_write(term, out.bytes, out.size);
        ck_assert_msg(shows(screen, &frame), "frame %d is wrong", turn);
        buffer_free(&out);
    }
    frame_free(&frame);
    vterm_free(term);
    text_writer_forget(&writer);
}

TEST(scattered_grains_name_each_colour_once) {
    TextWriter writer = {.raw = true};
    Frame frame = {0};
    ck_assert(frame_resize(&frame, 100, 30));
    for (int i = 0; i < 300; i++)
        frame.tiles[10 * i] = (Tile){':', 0, COLOR_RGB + 0xc0c0c0 + i % 3, NO_COLOR};
    Buffer out = {0};
    text_writer_draw(&writer, &frame, &out);
    ck_assert_int_lt(out.size, 300 * 8);
    buffer_free(&out);
    frame_free(&frame);
    text_writer_forget(&writer);
}

static char *encode_cast(void) {
    CastEncoder *encoder = cast_encoder_open(&(Error){0});
    char *all;
    size_t size, length;
    FILE *out = open_memstream(&all, &length);
    Frame frame = {0};
    ck_assert(encoder && frame_resize(&frame, 80, 24));
    for (unsigned turn = 0, seed = 1; turn < 20; turn++) {
        scribble(&frame, 256, &seed);
        fputs(cast_encoder_draw(encoder, &frame, &size), out);
    }
    fclose(out);
    cast_encoder_close(encoder);
    frame_free(&frame);
    return all;
}

TEST(a_cast_is_the_same_whatever_is_around_it) {
    char *alone = encode_cast();
    setenv("TERM", "vt100", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setlocale(LC_ALL, "");
    char *beside = encode_cast();
    ck_assert(strstr(alone, "▀") && strcmp(alone, beside) == 0);
    ck_assert_msg(!strchr(alone, '\n'), "a viewer's terminal may turn that into a new line");
    free(alone);
    free(beside);
}
