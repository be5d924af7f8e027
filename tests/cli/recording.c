#include "support/documents.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The replay runs in an empty folder that is also its home, and must leave it empty.
static void assert_replays(const char *stats) {
    char home[PATH_MAX];
    ck_assert(mkdir("elsewhere", 0700) == 0 && chdir("elsewhere") == 0 &&
              getcwd(home, sizeof home));
    setenv("HOME", home, 1);
    ck_assert_ptr_nonnull(strstr(file_text("../a.tape"), "\nExpect "));
    ck_assert_str_eq(stats_hash(HEADLESS("--script", "../a.tape", "--stats", "-")),
                     stats_hash(stats));
    ck_assert(chdir("..") == 0 && rmdir("elsewhere") == 0);
}

TEST(a_recording_reads_as_a_person_would_write_it) {
    HEADLESS("--record", "a.tape", "-e",
             "Set Seed 5 Type@100ms 'w]]' Sleep 1.4s Left@2t 9 Sleep 1t RightDrag@2t 1 2 3 2", "-e",
             "Type ':matx' Backspace Tab Type 'oil' Enter Resize 90x30 Sleep 7t Type 'q'");
    assert_contains(file_text("a.tape"),
                    "Set Seed 5\nSet Screen 80x24\nSet TypingSpeed 0\nSet SkipFiles true\n\n"
                    "Type@100ms \"w]]\"  Sleep 1.4s\n"
                    "Left@2t 9  Sleep 1t\n"
                    "RightMouseDown 1 2  Sleep 1t\n"
                    "MouseMove 2 2  Sleep 1t\n"
                    "MouseMove 3 2\n"
                    "MouseUp\n"
                    "Type@2t \":material oil\"  Sleep 4t\n"
                    "Enter  Sleep 50ms\n"
                    "Resize 90x30  Sleep 7t\n\nExpect ");
}
END_TEST

static const char *const starts[][4] = {
    {"world.txt"},
    {"--scene", "dam", "--size", "90x50"},
    {"--generate", "islands"},
    {"--pour", "world.txt"},
    {"--size", "30x200", "--tick-rate", "30"},
    {"--paused", "--glyphs", "blocks"},
    {"--materials", "rough.ini"},
};

TEST_EACH(a_recording_carries_its_start, COUNT_OF(starts)) {
    put_file("world.txt", "#~~:...\n#......\n#......\n####...\n");
    put_file("rough.ini", "\xef\xbb\xbf[sand]\r\nfriction = 3\r\n");
    const char *const *start = starts[_i];
    assert_replays(HEADLESS("--record", "a.tape", "--stats", "-", "--ticks", "70", "-e",
                            "Enter Sleep 1.5 Type '.'", start[0], start[1], start[2], start[3]));
}
END_TEST

static const char *const rates[] = {"60", "61", "150", "100000"};

TEST_EACH(a_recording_that_a_limit_cuts_short_is_checked_too, COUNT_OF(rates)) {
    assert_replays(HEADLESS("--record", "a.tape", "--stats", "-", "--tick-rate", rates[_i], "-e",
                            "Type@0 '+++' Enter@0", "--ticks", _i < 3 ? "37" : "4001"));
}
END_TEST

TEST(even_within_a_command) {
    Pty *pty = PLAY("--paused", "--ticks", "9", "--record", "a.tape", "--stats", "stats.json");
    pty_wait_status(pty, "sand");
    pty_type(pty, " .:step 100\r");
    ck_assert_int_eq(pty_finish(pty), 0);
    assert_replays(file_text("stats.json"));
}
END_TEST

static const char *const dealings[] = {
    "Type ':save w' Enter Space Type ':w' Enter",
    "Ctrl+S Type 'old.txt' Enter Type 'n' Space Ctrl+S Type 'old.txt' Enter Type 'y'",
    "Ctrl+S Ctrl+U Type 'reset' Enter",
    "Type ':open ol' Tab Enter",
    "Type ':open ol' Tab Ctrl+U Type 'brush 5' Enter",
    "Ctrl+O Type 'old' Enter Type 'u'",
    "Ctrl+O Type 'hourglass' Resize 60x20 Enter",
    "Ctrl+O Type 'wsd' Escape",
    "Ctrl+O Click 17 23",
    "Command 'stamp old.txt' Click 9 9",
    "MouseDown 5 5 Sleep 9t Ctrl+O Sleep 9t Escape MouseUp",
    "Type ':wq w' Enter",
};

TEST_EACH(a_replay_neither_reads_nor_writes_a_file, COUNT_OF(dealings)) {
    put_file("old.txt", "~~~~~~\n#.....\n#.....\n######\n");
    assert_replays(HEADLESS("--record", "a.tape", "--stats", "-", "-e", "Space", "-e", dealings[_i],
                            "-e", "Space Sleep 1"));
}
END_TEST

TEST(a_replay_that_differs_says_so_and_still_writes_its_outputs) {
    HEADLESS("--record", "a.tape", "-e", "Enter Sleep 1");
    const Outcome outcome = SCREE("--headless", "--script", "a.tape", "--seed", "2", "-o", "b.txt");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "a.tape:9: the world differs from the recorded one");
    assert_contains(file_text("b.txt"), ":");
}
END_TEST

static void play_a_little(Pty *pty) {
    pty_mouse(pty, PTY_LEFT, 10, 3);
    pty_mouse(pty, PTY_DRAG, 30, 5);
    pty_release(pty, 30, 5);
    pty_resize(pty, 100, 30);
    pty_type(pty, "y");
    pty_wait_status(pty, "lava");
    pty_type(pty, "\rLL\033[200~:q\033[201~t");
    pty_wait_status(pty, "stone");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

TEST(real_play_replays_with_its_settings_and_from_a_resumed_world) {
    ck_assert(mkdir(".config", 0700) == 0 && mkdir(".config/scree", 0700) == 0);
    put_file(".config/scree/settings.ini",
             "brush = 4\nmaterial = oil\ntick-rate = 90\n[keys]\ny = material lava\n");
    Pty *pty = PLAY("--record", "first.tape", "--stats", "first.json");
    pty_wait_status(pty, "oil");
    play_a_little(pty);
    pty = PLAY("--resume", "--record", "a.tape", "--stats", "second.json");
    pty_wait_status(pty, "stone");
    pty_type(pty, "p ");
    play_a_little(pty);
    assert_replays(file_text("second.json"));
    ck_assert_int_eq(rename("first.tape", "a.tape"), 0);
    assert_replays(file_text("first.json"));
}
END_TEST

TEST(a_killed_process_leaves_all_that_it_showed) {
    Pty *pty = PLAY("--record", "a.tape");
    pty_wait_status(pty, "sand");
    pty_type(pty, "t LL w");
    pty_wait_status(pty, "water");
    kill(pty_pid(pty), SIGKILL);
    pty_finish(pty);
    const char *stats = HEADLESS("--script", "a.tape", "-e", "Wait@0 /^water/", "--stats", "-");
    ck_assert_int_eq(stats_number(stats, "cells.stone"),
                     stats_number(HEADLESS("-e", "Type 't LL '", "--stats", "-"), "cells.stone"));
}
END_TEST

TEST(what_a_restricted_game_refused_is_refused_in_its_replay) {
    const char *stats = SCREE("--headless", "--restricted", "--record", "guest.tape", "--stats",
                              "-", "-e", "Space Type ':resize 2048x1024' Enter Sleep 1s")
                            .out;
    ck_assert_int_eq(stats_number(stats, "width"), 80);
    ck_assert_str_eq(stats_hash(HEADLESS("--script", "guest.tape", "--stats", "-")),
                     stats_hash(stats));
}
