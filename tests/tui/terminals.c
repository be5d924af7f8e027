// Every kind of terminal, locale and background.
#include "support/documents.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    PtySetup setup;
    const char *option;
    int colors;
} kinds[] = {
    {{.env = {"TERM=xterm-256color"}}, NULL, 256},
    {{.env = {"TERM=tmux-256color"}}, NULL, 256},
    {{.env = {"TERM=xterm-direct"}}, "--color=256", 256},
    {{.env = {"TERM=no-such-terminal"}}, NULL, 256},
    {{.env = {"TERM"}}, NULL, 256},
    {{.env = {"TERM=xterm"}}, NULL, 8},
    {{.env = {"TERM=screen"}}, NULL, 8},
    {{.env = {"TERM=linux"}}, NULL, 8},
    {{.env = {"TERM=vt100"}}, NULL, 0},
    {{.env = {"TERM=xterm", "COLORTERM=truecolor"}}, "--color=256", 256},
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

#define MODERN_ANSWERS                                                                             \
    "\033[>0q", "\033P>|other\033\\", "\033P$qm", "\033P1$r48:2:1:2:3m\033\\", "\033[?2026$p",     \
        "\033[?2026;2$y", "\033[?u", "\033[?0u"

static bool has_true_color(Pty *pty, const void *nothing) {
    return (void)nothing, pty_cell(pty, 1, 1).fore == -2 || pty_cell(pty, 1, 1).back == -2;
}

static bool has_sent(Pty *pty, const void *text) {
    return strstr(pty_output(pty), text);
}

static const struct {
    PtySetup setup;
    const char *option;
} true_kinds[] = {{{.answers = {MODERN_ANSWERS}}, NULL},
                  {{.env = {"TERM=xterm", "COLORTERM=truecolor"}}, NULL},
                  {{.env = {"TERM=xterm"}}, "--color=true"}};

TEST_EACH(true_colour_is_found_or_chosen, COUNT_OF(true_kinds)) {
    Pty *pty = PLAY_ON(true_kinds[_i].setup, true_kinds[_i].option);
    pty_wait_status(pty, "sand");
    pty_type(pty, "t");
    pty_mouse(pty, PTY_LEFT, 2, 1);
    pty_wait(pty, has_true_color, NULL);
    pty_type(pty, "w"); // which comes after the last answer
    pty_wait_status(pty, "water");
    ck_assert_int_eq(strstr(pty_output(pty), "\033[?2026h") != NULL, _i == 0);
    ck_assert_int_eq(strstr(pty_output(pty), "\033P") != NULL, _i == 0);
    ck_assert_msg(!strstr(pty_output(pty), "\033[>5u"), "no chord is bound");
    quit(pty);
}

// The outputs are written with the screen given back, and the room then takes it again.
TEST(nothing_is_drawn_between_a_game_and_the_room_that_it_hosts) {
    Pty *pty = PLAY_ON(((PtySetup){.answers = {MODERN_ANSWERS}}), "-o", "a.png", "-o", "a.cast");
    pty_wait_status(pty, "sand");
    pty_type(pty, ":material hero\r @");
    pty_wait(pty, has_sent, "\033[>31u");
    pty_type(pty, ":host pit\r");
    pty_wait_text(pty, "You are in room pit");
    const char *between = strstr(pty_output(pty), "\033[?1049l");
    ck_assert(between && strstr(between, "the outputs end where :host began"));
    const char *working = strstr(between, "working");
    ck_assert(!working || working > strstr(between, "\033[?1049h"));
    quit(pty);
}

TEST(bound_chords_arrive_as_themselves) {
    const char *home = getenv("HOME");
    ck_assert(home && setenv("XDG_CONFIG_HOME", home, 1) == 0 && mkdir("scree", 0700) == 0);
    put_file("scree/settings.ini",
             "[keys]\nShift+Left = material oil\nShift+Enter = material acid\n"
             "Ctrl+Z = material lava\nAlt+q = material wood\n"
             "Ctrl+\\ = material dirt\n");
    Pty *pty = PLAY_ON(((PtySetup){.answers = {MODERN_ANSWERS}}), NULL);
    pty_wait(pty, has_sent, "\033[>5u");
    static const char *const keys[][2] = {{"\033[1;2D", "oil"}, {"\033[13;2u", "acid"},
                                          {"\32", "lava"},      {"\033q", "wood"},
                                          {"\34", "dirt"},      {"ц\033[D", "water"}};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        pty_type(pty, keys[i][0]);
        pty_wait_status(pty, keys[i][1]);
    }
    pty_type(pty, "\033[99;5u");
    ck_assert_int_eq(pty_finish(pty), 128 + SIGINT);
}

#define KITTY_ANSWERS                                                                              \
    "\033[>0q", "\033P>|kitty(0.40.0)\033\\", "a=q", "\033_Gi=31;OK\033\\", "\033[16t",            \
        "\033[6;16;8t", "\033[?1016$p", "\033[?1016;2$y"

TEST(an_image_is_cleared_away_at_the_end) {
    Pty *pty = PLAY_ON(((PtySetup){.answers = {KITTY_ANSWERS}}), "--glyphs=pixels");
    pty_wait(pty, has_sent, "\033_Ga=T");
    ck_assert(has_sent(pty, "\033[?1016h"));
    kill(pty_pid(pty), SIGTERM);
    pty_wait_exit(pty);
    const char *deleted = strstr(pty_output(pty), "\033_Ga=d");
    ck_assert(deleted && !strstr(deleted, "\033_Ga=T"));
    ck_assert_int_eq(pty_finish(pty), 128 + SIGTERM);
}

TEST_EACH(where_an_image_cannot_go_it_says_so, 2) {
    Pty *pty = _i ? PLAY_ON(((PtySetup){.answers = {KITTY_ANSWERS}}), "--glyphs=pixels",
                            "--bandwidth=100k")
                  : PLAY("--glyphs=pixels");
    pty_wait_text(pty, "using fine");
    // On a busy machine, that may have come before the terminal's answers.
    while (_i && !strstr(pty_screen(pty), "too slow")) {
        pty_type(pty, ":glyphs pixels");
        pty_wait_status(pty, ":glyphs pixels");
        pty_type(pty, "\r");
        pty_wait_text(pty, "using fine");
    }
    assert_contains(pty_screen(pty), _i ? "too slow" : "cannot show");
    ck_assert(!has_sent(pty, "\033_Ga=T"));
    quit(pty);
}

TEST(curses_draws_on_a_terminal_that_is_not_ansi) {
    Pty *pty = PLAY_ON(((PtySetup){.env = {"TERM=vt52"}}), NULL);
    pty_wait(pty, has_sent, "menu");
    ck_assert(has_sent(pty, "\033Y") && !has_sent(pty, "\033["));
    quit(pty);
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
