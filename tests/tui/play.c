// Playing on an ordinary terminal.
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STATS "--stats", "stats.json"

static Pty *ready(Pty *pty) {
    pty_wait_status(pty, "sand");
    return pty;
}

static const char *quit(Pty *pty) {
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    return file_text("stats.json");
}

static bool floor_is_covered(Pty *pty, const void *nothing) {
    return (void)nothing, pty_cell(pty, 30, 22).glyph != ' ';
}

TEST(a_held_button_pours_sand_to_the_floor) {
    Pty *pty = ready(PLAY(STATS));
    pty_mouse(pty, PTY_LEFT, 30, 15);
    pty_wait(pty, floor_is_covered, NULL);
    ck_assert_int_gt(stats_number(quit(pty), "cells.sand"), 10);
}

TEST(a_burst_of_reports_paints_past_column_223) {
    Pty *pty = ready(
        PLAY_ON(((PtySetup){.cols = 500, .rows = 150}), "--paused", "-o", "world.txt", STATS));
    pty_type(pty, "t");
    pty_mouse(pty, PTY_LEFT, 230, 10);
    for (int col = 231; col < 480; col++) pty_mouse(pty, PTY_DRAG, col, 10);
    pty_release(pty, 479, 10);
    quit(pty);
    const char *row = file_text("world.txt") + 20 * 501;
    ck_assert(strspn(row, ".") > 223 && strspn(row + 230, "#") >= 250);
}

TEST(a_resize_in_mid_stroke_loses_nothing) {
    static const int sizes[][2] = {{1, 1}, {500, 150}, {2, 40}, {40, 2}, {80, 24}};
    Pty *pty = ready(PLAY("--paused", STATS));
    pty_type(pty, "t");
    pty_mouse(pty, PTY_LEFT, 10, 10);
    pty_mouse(pty, PTY_DRAG, 60, 10);
    pty_wait_text(pty, "########################################");
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        pty_resize(pty, sizes[i][0], sizes[i][1]);
        pty_mouse(pty, PTY_DRAG, 0, 0);
        if (sizes[i][0] > 10) pty_wait_status(pty, "stone");
    }
    pty_release(pty, 0, 0);
    ck_assert_int_gt(stats_number(quit(pty), "cells.stone"), 100);
}

TEST(it_follows_a_resize_though_its_parent_had_blocked_the_signal) {
    sigset_t resize;
    sigemptyset(&resize);
    sigaddset(&resize, SIGWINCH);
    sigprocmask(SIG_BLOCK, &resize, NULL);
    Pty *pty = ready(PLAY(STATS));
    pty_resize(pty, 100, 30);
    pty_type(pty, "t");
    pty_wait_status(pty, "stone");
    ck_assert_int_eq(stats_number(quit(pty), "width"), 100);
}

TEST(it_starts_on_the_smallest_screen) {
    Pty *pty = PLAY_ON(((PtySetup){.cols = 1, .rows = 1}), STATS);
    pty_wait_text(pty, "s");
    pty_resize(pty, 60, 20);
    ck_assert_int_eq(stats_number(quit(ready(pty)), "width"), 60);
}

TEST(a_paste_runs_no_commands) {
    Pty *pty = ready(PLAY(STATS));
    pty_type(pty, "\033[200~ \rq\3\32:quit\r\033[201~w");
    pty_wait_status(pty, "water");
    ck_assert_int_eq(stats_number(quit(pty), "cells.sand"), 0);
}

TEST(escape_alone_closes_a_panel) {
    Pty *pty = ready(PLAY(STATS));
    pty_type(pty, ":");
    pty_wait_status(pty, ":");
    pty_type(pty, "\033");
    quit(ready(pty));
}

// As the kernel tells it: the call that the process is blocked in, and that call's timeout,
// which is -1 for poll, and NULL where the C library makes it of ppoll. A wait for a lock has no
// count of descriptors before that.
static bool waits_without_limit(Pty *pty, const void *nothing) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/syscall", pty_pid(pty));
    FILE *file = fopen(path, "r");
    char count[32] = "", timeout[32] = "";
    const bool read = file && fscanf(file, "%*s %*s %31s %31s", count, timeout) == 2 &&
                      strlen(count) == strlen("0x1") && strcmp(count, "0x0") != 0;
    if (file) fclose(file);
    return (void)nothing, read && (strcmp(timeout, "0x0") == 0 || strstr(timeout, "0xffffffff"));
}

TEST(at_rest_it_waits_with_no_timer) {
    if (access("/proc/self/syscall", R_OK) != 0) test_skip("there is no /proc/self/syscall");
    put_file("heap.txt", "::::\n");
    Pty *pty = ready(PLAY("heap.txt", "--size", "8x8", STATS));
    pty_wait(pty, waits_without_limit, NULL);
    ck_assert_int_eq(stats_number(quit(pty), "awake"), 0);
}

TEST(keys_may_be_piped_in) {
    ck_assert_int_eq(pty_finish(SHELL_ON((PtySetup){0}, "printf 'w q' | scree --stats stats.json")),
                     0);
    ck_assert_int_gt(stats_number(file_text("stats.json"), "amount.water"), 0);
}

static const char *const piped[] = {
    "printf w | scree --stats - > stats.json",
    "echo 'Type w' | scree --script - --stats stats.json",
    "echo hello | scree --pour - -e 'Type w' --stats stats.json",
    "echo '#:#' | scree - -e 'Type w' --stats stats.json",
};

TEST_EACH(the_player_keeps_the_keyboard_behind_a_pipe, COUNT_OF(piped)) {
    Pty *pty = SHELL_ON((PtySetup){0}, piped[_i]);
    pty_wait_text(pty, "water");
    ck_assert_int_gt(stats_number(quit(pty), "width"), 0);
}

static const PtySetup viewers[] = {
    {0}, {.cols = 120, .rows = 40}, {.cols = 30, .rows = 8}, {.mute = true}};

TEST_EACH(a_tape_makes_the_same_world_on_any_screen_and_link, COUNT_OF(viewers)) {
#define TAPE "-e", "Drag@200ms 5 3 70 6 Type w Click 40 2", "--ticks", "10"
    ck_assert_int_eq(pty_finish(PLAY_ON(viewers[_i], TAPE, "--bandwidth", "3k", STATS)), 0);
    ck_assert_str_eq(stats_hash(file_text("stats.json")),
                     stats_hash(HEADLESS(TAPE, "--stats", "-")));
}

TEST(a_frozen_link_stops_neither_ticks_nor_commands) {
    Pty *pty = ready(PLAY("-e", "Sleep 1s Type e Screenshot late.txt"));
    pty_freeze(pty, true);
    pty_wait_file(pty, "late.txt");
    pty_freeze(pty, false);
    pty_wait_status(pty, "eraser");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

static bool shows_same_world(Pty *pty, const void *other) {
    pty_catch_up((Pty *)other);
    for (int row = 0; row < 23; row++)
        for (int col = 0; col < 80; col++) {
            const PtyCell a = pty_cell(pty, col, row), b = pty_cell(other, col, row);
            if (a.glyph != b.glyph || a.back != b.back || (a.glyph != ' ' && a.fore != b.fore))
                return false;
        }
    return true;
}

TEST(a_slow_link_says_so_and_ends_on_the_exact_picture) {
    FILE *file = fopen("sand.txt", "w");
    for (int i = 1; i <= 81 * 46; i++) fputc(i % 81 ? ':' : '\n', file);
    fclose(file);
    Pty *fast = ready(PLAY("sand.txt", "--paused", "--seed", "1"));
    Pty *slow = PLAY("sand.txt", "--paused", "--seed", "1", "--bandwidth", "3k");
    pty_wait_status(slow, "sand");
    pty_wait_text(slow, "link");
    pty_type(fast, "w");
    pty_wait_status(fast, "water");
    pty_type(slow, "w");
    pty_wait(slow, shows_same_world, fast);
    pty_wait_no_text(slow, "link");
    pty_type(fast, "q");
    pty_type(slow, "q");
    ck_assert(pty_finish(fast) == 0 && pty_finish(slow) == 0);
}
