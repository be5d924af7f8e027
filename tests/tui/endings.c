// Every way out leaves the terminal as it was found: pty_finish checks that.
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

// Frames and replies are in flight.
static Pty *pouring(Pty *pty) {
    pty_wait_status(pty, "sand");
    pty_type(pty, "w\r");
    pty_wait_status(pty, "water");
    return pty;
}

static void assert_wrote_stats(void) {
    ck_assert_int_gt(stats_number(file_text("stats.json"), "amount.water"), 0);
}

static const int deferred[] = {SIGTERM, SIGINT, SIGHUP};

TEST_EACH(a_signal_ends_it_once_its_outputs_are_written, COUNT_OF(deferred)) {
    Pty *pty = pouring(PLAY("--stats", "stats.json"));
    kill(pty_pid(pty), deferred[_i]);
    ck_assert_int_eq(pty_finish(pty), 128 + deferred[_i]);
    assert_wrote_stats();
}

TEST(so_does_ctrl_c) {
    Pty *pty = pouring(PLAY("--stats", "stats.json"));
    pty_type(pty, "\3");
    ck_assert_int_eq(pty_finish(pty), 128 + SIGINT);
    assert_wrote_stats();
}

static const int fatal[] = {SIGSEGV, SIGABRT, SIGFPE, SIGQUIT};

TEST_EACH(a_crash_restores_the_terminal, COUNT_OF(fatal)) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    const PtySetup setup = {.env = {"ASAN_OPTIONS=handle_segv=0:handle_sigfpe=0",
                                    "TSAN_OPTIONS=handle_segv=0:handle_sigfpe=0"}};
    Pty *pty = pouring(PLAY_ON(setup, NULL));
    kill(pty_pid(pty), fatal[_i]);
    ck_assert_int_eq(pty_finish(pty), 128 + fatal[_i]);
}

static const char *const hang_ups[] = {"exec scree --stats stats.json",
                                       "trap '' HUP; exec scree --stats stats.json"};

TEST_EACH(a_dropped_connection_ends_it, COUNT_OF(hang_ups)) {
    Pty *pty = pouring(SHELL_ON((PtySetup){0}, hang_ups[_i]));
    pty_hang_up(pty);
    const int status = pty_finish(pty);
    ck_assert(status == 0 || (status == 128 + SIGHUP && _i == 0));
    assert_wrote_stats();
}

TEST(a_frozen_link_does_not_hold_up_the_end) {
    Pty *pty = pouring(PLAY("--stats", "stats.json"));
    pty_freeze(pty, true);
    kill(pty_pid(pty), SIGTERM);
    ck_assert_int_eq(pty_finish(pty), 128 + SIGTERM);
    assert_wrote_stats();
}

TEST(an_error_shows_after_the_screen_is_given_back) {
    Pty *pty = PLAY("-e", "Wait+Screen@100ms /never/");
    ck_assert_int_eq(pty_wait_exit(pty), 1);
    ck_assert_msg(strncmp(pty_row(pty, 0), "scree: ", 7) == 0, "%s", pty_screen(pty));
    pty_finish(pty);
}

static Pty *stopped_in_a_shell(void) {
    Pty *pty = SHELL_ON((PtySetup){.env = {"ENV"}}, "PS1='ready>' exec sh -i");
    pty_wait_text(pty, "ready>");
    pty_type(pty, "scree --stats stats.json\r");
    pty_type(pouring(pty), "\32");
    pty_wait_text(pty, "Stopped");
    return pty;
}

TEST(ctrl_z_and_fg) {
    Pty *pty = stopped_in_a_shell();
    pty_type(pty, "echo $((6 * 7))\r");
    pty_wait_text(pty, "42\n");
    pty_resize(pty, 100, 30);
    pty_type(pty, "fg; exit\r");
    pty_wait_status(pty, "water");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    assert_wrote_stats();
}

TEST(a_job_in_the_background_leaves_the_screen_alone_and_can_be_ended) {
    Pty *pty = stopped_in_a_shell();
    const size_t before = strlen(pty_output(pty));
    pty_type(pty, "bg; wait; kill %1; bg; wait; exit 0\r");
    pty_wait_file(pty, "stats.json");
    pty_wait_exit(pty);
    ck_assert(!strchr(pty_output(pty) + before, '\033'));
    pty_finish(pty);
}

TEST(ctrl_z_with_no_shell_to_return_to_plays_on) {
    Pty *pty = pouring(PLAY("--restricted"));
    pty_type(pty, "\32");
    pty_wait_no_text(pty, "water");
    pty_wait_status(pty, "water");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}
