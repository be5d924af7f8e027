// Inside and under the real tools that people use with it.
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <string.h>

static const char *const multiplexers[][2] = {
    {"tmux", "tmux -S socket -f /dev/null new \"scree --paused -o world.txt\""},
    {"screen", "mkdir -m 700 s; SCREENDIR=$PWD/s screen -c /dev/null scree --paused -o world.txt"},
};

TEST_EACH(the_mouse_paints_through_a_multiplexer, COUNT_OF(multiplexers)) {
    require_tool(multiplexers[_i][0]);
    Pty *pty = SHELL_ON(((PtySetup){.cols = 300, .rows = 40, .env = {"SHELL=/bin/sh"}}),
                        multiplexers[_i][1]);
    pty_wait_text(pty, "sand");
    pty_type(pty, "t");
    pty_mouse(pty, PTY_LEFT, 240, 10);
    pty_mouse(pty, PTY_DRAG, 280, 10);
    pty_release(pty, 280, 10);
    pty_wait_text(pty, "##############################");
    pty_type(pty, "q");
    pty_wait_exit(pty);
    const char *row = file_text("world.txt") + 20 * 301;
    ck_assert(strspn(row, ".") > 223 && strspn(row + 240, "#") > 40);
    pty_hang_up(pty); // the modes left are the multiplexer's own
    ck_assert_int_eq(pty_finish(pty), 0);
}

static void assert_poured_water(void) {
    ck_assert_int_gt(stats_number(file_text("stats.json"), "amount.water"), 0);
}

TEST(tmux_sends_keys) {
    require_tool("tmux");
    Pty *pty = SHELL_ON((PtySetup){.env = {"SHELL=/bin/sh"}},
                        "exec tmux -S socket -f /dev/null new \"scree --stats stats.json\"");
    pty_wait_text(pty, "sand");
    program_output(program_run(NULL, (const char *[]){"tmux", "-S", "socket", "send-keys", "Escape",
                                                      "w", "Left", "Space", "q", NULL}));
    pty_wait_exit(pty);
    pty_hang_up(pty);
    pty_finish(pty);
    assert_poured_water();
}

TEST(expect_plays) {
    require_tool("expect");
    const char *script = "set timeout 40; set env(TERM) xterm; spawn {" SCREE_PROGRAM
                         "} --stats stats.json; expect sand; send {w q}; expect eof";
    program_output(program_run(NULL, (const char *[]){"expect", "-c", script, NULL}));
    assert_poured_water();
}

TEST(asciinema_records) {
    require_tool("asciinema");
    Pty *pty = SHELL_ON((PtySetup){0}, "asciinema rec -q -c \"scree --stats stats.json\" a.cast");
    pty_wait_status(pty, "sand");
    pty_type(pty, "w ");
    pty_wait_status(pty, "water");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    ck_assert(strstr(file_text("a.cast"), "sand"));
    assert_poured_water();
}
