// Every kind of terminal, locale and background.
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <string.h>

static const struct {
    PtySetup setup;
    const char *option;
    int colors;
} kinds[] = {
    {{.env = {"TERM=xterm-256color"}}, NULL, 256},
    {{.env = {"TERM=tmux-256color"}}, NULL, 256},
    {{.env = {"TERM=xterm-direct"}}, NULL, 256},
    {{.env = {"TERM=no-such-terminal"}}, NULL, 256},
    {{.env = {"TERM"}}, NULL, 256},
    {{.env = {"TERM=xterm"}}, NULL, 8},
    {{.env = {"TERM=screen"}}, NULL, 8},
    {{.env = {"TERM=linux"}}, NULL, 8},
    {{.env = {"TERM=vt100"}}, NULL, 0},
    {{.env = {"TERM=xterm", "COLORTERM=truecolor"}}, NULL, 256},
    {{.env = {"TERM=xterm"}, .palette = true}, NULL, 256},
    {{.env = {"TERM=xterm"}, .palette = true}, "--color=16", 16},
    {{.env = {"TERM=screen", "TMUX=x"}}, NULL, 256},
    {{.env = {"NO_COLOR=1"}}, NULL, 0},
    {{.env = {"NO_COLOR="}}, NULL, 256},
    {{.env = {"NO_COLOR=1"}}, "--color=16", 16},
    {{.env = {"TERM=screen"}}, "--color=256", 256},
    {{.env = {"LINES=5", "COLUMNS=7"}}, "--color=none", 0},
    {{.mute = true}, NULL, 256},
};

static bool water_is_on_the_floor(Pty *pty, const void *nothing) {
    return (void)nothing, pty_cell(pty, 10, 22).glyph != ' ';
}

static void quit(Pty *pty) {
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

TEST_EACH(water_pours_in_the_colours_that_there_are, COUNT_OF(kinds)) {
    Pty *pty = PLAY_ON(kinds[_i].setup, kinds[_i].option);
    pty_wait_status(pty, "sand");
    pty_type(pty, "w");
    pty_mouse(pty, PTY_LEFT, 10, 19);
    pty_wait_status(pty, "water");
    pty_wait(pty, water_is_on_the_floor, NULL);
    int highest = -1;
    for (int at = 0; at < 80 * 24; at++) {
        const PtyCell cell = pty_cell(pty, at % 80, at / 80);
        ck_assert(cell.glyph < 0x7f || at / 80 == 23);
        ck_assert(cell.fore >= -1 && cell.back >= -1);
        if (cell.fore > highest) highest = cell.fore;
        if (cell.back > highest) highest = cell.back;
    }
    ck_assert_int_eq(highest < 0 ? 0 : highest < 8 ? 8 : highest < 16 ? 16 : 256, kinds[_i].colors);
    quit(pty);
}

static const struct {
    PtySetup setup;
    bool unicode;
} locales[] = {
    {{.env = {"LANG=C.UTF-8", "LC_TIME=xx_XX"}}, true},
    {{.env = {"LANG=xx_XX.UTF-8"}}, true},
    {{.env = {"LANG", "LC_CTYPE=UTF-8"}}, true},
    {{.env = {"LANG"}}, false},
    {{.env = {"LC_ALL=C"}}, false},
    {{.env = {"LANG=xx_XX.ISO-8859-1"}}, false},
};

static bool has_stone(Pty *pty, const void *nothing) {
    return (void)nothing, pty_cell(pty, 1, 1).glyph != ' ';
}

TEST_EACH(half_blocks_need_a_locale_that_names_utf8, COUNT_OF(locales)) {
    Pty *pty = PLAY_ON(locales[_i].setup, "--glyphs=blocks");
    pty_wait_status(pty, "sand");
    pty_type(pty, "t");
    pty_mouse(pty, PTY_LEFT, 2, 1);
    pty_wait(pty, has_stone, NULL);
    pty_type(pty, "q");
    pty_wait_exit(pty);
    ck_assert_int_eq(strpbrk(pty_output(pty), "\xe2\xc2") != NULL, locales[_i].unicode);
    ck_assert_int_eq(pty_finish(pty), 0);
}

// Of the word that begins the status line.
static int status_color(PtySetup setup) {
    Pty *pty = PLAY_ON(setup, "--seed=1", "--paused");
    pty_wait_status(pty, "sand");
    pty_type(pty, "w");
    pty_wait_status(pty, "water");
    const int color = pty_cell(pty, 0, 23).fore;
    quit(pty);
    return color;
}

TEST(a_light_background_gets_other_colours) {
    const int on_dark = status_color((PtySetup){.background = "0000/0000/0000"});
    const int on_light = status_color((PtySetup){.background = "ffff/ffff/ffff"});
    ck_assert_int_ne(on_dark, on_light);
    ck_assert_int_eq(status_color((PtySetup){.env = {"COLORFGBG=0;15"}}), on_light);
    ck_assert_int_eq(status_color((PtySetup){0}), on_dark);
}

TEST(a_dumb_terminal_is_refused) {
    Pty *pty = PLAY_ON((PtySetup){.env = {"TERM=dumb"}}, NULL);
    pty_wait_text(pty, "scree: TERM=dumb cannot move its cursor");
    ck_assert(!strchr(pty_output(pty), '\033'));
    ck_assert_int_eq(pty_finish(pty), 1);
}

TEST(without_a_terminal_it_points_to_headless) {
    const Outcome outcome = SCREE("--seed=1");
    ck_assert(outcome.status == 1 && strstr(outcome.err, "--headless") && !*outcome.out);
}
