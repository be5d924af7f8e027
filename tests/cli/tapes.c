// Tapes as the program plays them: what they may write, how they fail, and who has the keys.
#include "support/documents.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(a_wait_ends_as_soon_as_it_can) {
    const char *stats = HEADLESS("-e", "Space Wait Still", "--stats", "-");
    ck_assert_int_eq(stats_number(stats, "awake"), 0);
    ck_assert_int_lt(stats_number(stats, "ticks"), 200);
    stats = HEADLESS("-e", "Type@0 'w' Wait /^water/ Wait+Screen /mouse|water/", "--stats", "-");
    ck_assert_int_eq(stats_number(stats, "ticks"), 0);
}
END_TEST

TEST(keys_the_pointer_and_captions_can_be_shown) {
    const char *screen =
        HEADLESS("--show-keys", "-e", "Caption 'Look here' Shift+Tab MouseMove 0 5 Screenshot -");
    assert_contains(screen, "Look here");
    assert_contains(screen, "Shift+Tab");
    assert_contains(screen, "+\n");
    ck_assert_ptr_null(
        strstr(HEADLESS("--show-keys", "-e", "Shift+Tab Sleep 1 Screenshot -"), "Shift+Tab"));
}
END_TEST

static const char *const escapes[] = {
    "Output ../out.txt",   "Screenshot ../out.txt",         "Screenshot up/out.txt",
    "Screenshot link.txt", "Type ':save ../out.txt' Enter", "Command 'save ~/out.txt'",
};

TEST_EACH(a_tape_writes_only_below_the_current_directory, COUNT_OF(escapes)) {
    ck_assert(mkdir("in", 0700) == 0 && chdir("in") == 0);
    ck_assert(symlink("..", "up") == 0 && symlink("../out.txt", "link.txt") == 0);
    const Outcome outcome = SCREE("--headless", "-e", escapes[_i]);
    assert_contains(outcome.err, "current directory");
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_int_ne(access("../out.txt", F_OK), 0);
}
END_TEST

TEST(a_failed_tape_leaves_earlier_outputs_alone) {
    put_file("a.cast", "good");
    ck_assert_int_eq(SCREE("--headless", "-e", "Screenshot a.txt\nOops", "-o", "a.cast").status, 1);
    ck_assert_int_eq(SCREE("--headless", "-e", "Wait@1 /never/", "-o", "a.cast").status, 1);
    ck_assert_str_eq(file_text("a.cast"), "good");
    ck_assert_int_eq(count_files("."), 1);
}
END_TEST

TEST(a_save_that_only_got_as_far_as_asking_is_reported) {
    put_file("a.txt", "#~#");
    assert_contains(SCREE("--headless", "-e", "Type ':save a.txt' Enter").err, "did not answer");
    ck_assert_int_eq(SCREE("--headless", "-e", "Command 'save a.txt'").status, 1);
    ck_assert_str_eq(file_text("a.txt"), "#~#");
    HEADLESS("-e", "Command 'save! a.txt'");
    ck_assert_str_ne(file_text("a.txt"), "#~#");
}
END_TEST

static const struct {
    const char *tape, *error;
} failed_saves[] = {
    {"Type ':save a.txt' Enter", "-e:2: not saved: the tape did not answer 'Replace a.txt?'"},
    {"Type ':save a.txt' Enter Right Down Enter", "-e:2: not saved"},
    {"Type ':save a.txt' Enter Sleep 1 Command 'pause'", "-e:2: not saved"},
    {"Type ':save a.txt' Enter Drag 30 11 50 11", "-e:2: not saved"},
    {"Ctrl+S", "-e:2: not saved: the tape gave no name"},
    {"Type ':save no/a.txt' Enter", "-e:2: no/a.txt: No such file"},
    {"Type ':open b.txt' Enter", "-e:2: b.txt: no such file"},
};

TEST_EACH(a_typed_command_that_misses_its_file_fails_the_tape, COUNT_OF(failed_saves)) {
    put_file("a.txt", "#~#");
    const Outcome outcome = SCREE("--headless", "-e", "Space", "-e", failed_saves[_i].tape);
    assert_contains(outcome.err, failed_saves[_i].error);
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_str_eq(file_text("a.txt"), "#~#");
}
END_TEST

TEST(a_tape_that_saves_plays_the_same_again) {
    const char *tape = "Space Sleep 1 Type ':save a' Enter Type ':save a.png' Enter "
                       "Command 'select all' Type ':save-stamp b' Enter Type 'w' Enter Sleep 1";
    const char *hash = stats_hash(HEADLESS("-e", tape, "--stats", "-"));
    ck_assert_str_eq(stats_hash(HEADLESS("-e", tape, "--stats", "-")), hash);
    put_file("a.scree", "other work");
    const Outcome outcome = SCREE("--headless", "-e", tape, "--stats", "-");
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_str_eq(stats_hash(outcome.out), hash);
    HEADLESS("-e", "Type ':save a' Enter Sleep 1 Type 'n'");
    ck_assert_str_eq(file_text("a.scree"), "other work");
    HEADLESS("-e", "Type ':save a' Enter Sleep 1 Type 'Y'");
    HEADLESS("a.scree");
}
END_TEST

TEST(any_other_typed_mistake_is_mentioned) {
    const Outcome outcome = SCREE("--headless", "-e", "Type ':material snad' Enter");
    assert_contains(outcome.err, "-e:1: unknown material 'snad'");
    ck_assert_int_eq(outcome.status, 0);
}
END_TEST

TEST(a_long_run_shows_progress_and_an_interrupt_clears_up) {
    Pty *pty = PLAY("--headless", "--scene", "fountain", "--ticks", "99999999999", "-o", "a.gif");
    pty_wait_text(pty, "ticks in");
    kill(pty_pid(pty), SIGINT);
    ck_assert_int_eq(pty_finish(pty), 128 + SIGINT);
    ck_assert_int_eq(count_files("."), 0);
}
END_TEST

static const char *const undos[] = {"Type 'u'", "Type ':undo' Enter", "Command 'undo'",
                                    "Bind y undo Type 'y'"};

TEST_EACH(a_headless_tape_has_the_history_that_it_needs, COUNT_OF(undos)) {
    ck_assert_int_eq(
        stats_number(HEADLESS("-e", "Space", "-e", undos[_i], "--stats", "-"), "cells.sand"), 0);
}
END_TEST

TEST(a_million_lines_play) {
    FILE *file = fopen("long.tape", "w");
    for (int i = 0; i < 250000; i++) fputs("Left@1t\nSleep 1t\n# rest\nMouseMove 3 3\n", file);
    fclose(file);
    ck_assert_int_eq(stats_number(HEADLESS("--script", "long.tape", "--stats", "-"), "ticks"),
                     500000);
}
END_TEST

TEST(a_viewer_can_freeze_and_leave_and_nothing_else) {
    Pty *pty = PLAY("-e", "Type 'd' Sleep 1000", "--stats", "stats.json");
    pty_wait_status(pty, "dirt");
    pty_type(pty, " wp");
    pty_wait_text(pty, "frozen");
    pty_wait_status(pty, "dirt");
    pty_type(pty, "p");
    pty_wait_no_text(pty, "frozen");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    ck_assert_int_eq(stats_number(file_text("stats.json"), "cells.dirt"), 0);
}
END_TEST

TEST(the_player_takes_over_at_the_end_in_a_world_of_the_tapes_size) {
    Pty *pty = PLAY_ON(((PtySetup){.cols = 100, .rows = 30}), "-e", "Type 't' Hide Sleep 100",
                       "--stats", "stats.json");
    pty_wait_text(pty, "your turn");
    pty_wait_status(pty, "stone");
    pty_type(pty, " q");
    ck_assert_int_eq(pty_finish(pty), 0);
    ck_assert_int_gt(stats_number(file_text("stats.json"), "cells.stone"), 0);
    ck_assert_int_eq(stats_number(file_text("stats.json"), "width"), 80);
}
END_TEST

TEST(a_tape_leaves_the_player_no_save_to_set_off) {
    Pty *pty = PLAY("-e", "Bind y 'save! ./a.txt' Type@0 ':save! ./b.txt'");
    pty_wait_text(pty, "your turn");
    pty_type(pty, "y.q");
    ck_assert_int_eq(pty_finish(pty), 0);
    ck_assert(access("a.txt", F_OK) != 0 && access("b.txt", F_OK) != 0);
}
END_TEST

TEST(nothing_is_written_over_the_live_screen) {
    ck_assert_int_eq(pty_finish(PLAY("--record", "-")), 1);
}
END_TEST
