#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

static const char *const modes[] = {"ascii", "blocks", "fine", "pixels"};
static const PtySetup with_octants = {.env = {"SCREE_FINE=octants"}};

TEST_EACH(a_new_world_has_as_many_cells_as_its_mode_shows, COUNT_OF(modes)) {
    const int density = (int[]){1, 1, 2, 4}[_i];
    char line[32];
    snprintf(line, sizeof line, "Set Glyphs %s", modes[_i]);
    const char *const runs[] = {HEADLESS("--glyphs", modes[_i], "--stats", "-"),
                                HEADLESS("-e", line, "--stats", "-")};
    for (int i = 0; i < COUNT_OF(runs); i++) {
        ck_assert_int_eq(stats_number(runs[i], "width"), 80 * density);
        ck_assert_int_eq(stats_number(runs[i], "height"), 46 * density);
    }
}
END_TEST

TEST_EACH(the_option_never_changes_a_tapes_world, COUNT_OF(modes)) {
    char tape[200];
    snprintf(tape, sizeof tape,
             "Set Glyphs %s Drag 3.5 4.75 60 9.25 Type 'gw' Click 40.5 3.25 Type 'glll ' Sleep 0.5",
             modes[_i]);
    const char *hash = stats_hash(HEADLESS("-e", tape, "--stats", "-"));
    for (int i = 0; i < COUNT_OF(modes); i++)
        ck_assert_str_eq(stats_hash(HEADLESS("-e", tape, "--glyphs", modes[i], "--stats", "-")),
                         hash);
}
END_TEST

TEST(nor_what_it_waits_for_and_its_g_still_shows) {
    const char *tape =
        "Command 'material wall' Space Wait+Screen /X.X/ Screenshot - Type 'g' Screenshot -";
    const char *screens = HEADLESS("--glyphs", "blocks", "-e", tape);
    const char *blocks = strstr(screens, "\u2588"), *letters = strstr(screens, "X+X");
    ck_assert(blocks && letters && blocks < letters);
}
END_TEST

TEST(a_click_with_decimals_hits_one_cell) {
    const char *drawing = HEADLESS(
        "-e",
        "Set Glyphs fine Set Screen 3x2 Command 'brush 1' Command 'material wall' Click 1.5 0.25",
        "-o", "-");
    ck_assert_str_eq(drawing, "......\n...X..\n......\n......\n");
}
END_TEST

TEST_EACH(a_recording_of_changes_of_mode_replays_in_any_mode, 2) {
    Pty *pty = PLAY_ON(with_octants, "--glyphs", _i ? "pixels" : "ascii", "--record", "a.tape",
                       "--stats", "stats.json");
    pty_wait_status(pty, "sand");
    if (_i) pty_wait_text(pty, "cannot show pixels: using fine");
    for (int i = 0; i < 7; i++) {
        pty_type(pty, i == 3 ? ":scene dam\rg" : i % 2 ? "g" : ":glyphs\r");
        pty_mouse(pty, PTY_LEFT, 10 + 9 * i, 3 + i);
        pty_release(pty, 12 + 9 * i, 5);
    }
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    ck_assert_ptr_nonnull(strstr(file_text("a.tape"), "glyphs fine"));
    for (int i = 0; i < COUNT_OF(modes); i++)
        ck_assert_str_eq(
            stats_hash(HEADLESS("--script", "a.tape", "--glyphs", modes[i], "--stats", "-")),
            stats_hash(file_text("stats.json")));
}
END_TEST

static long long width_of_live_world(const char *keys, const char *option) {
    Pty *pty = PLAY_ON(with_octants, "--stats", "stats.json", option);
    pty_wait_status(pty, "sand");
    pty_type(pty, keys);
    ck_assert_int_eq(pty_finish(pty), 0);
    return stats_number(file_text("stats.json"), "width");
}

TEST(the_last_choice_is_remembered_for_live_play_alone) {
    ck_assert_int_eq(width_of_live_world("ggq", NULL), 160);
    ck_assert_int_eq(width_of_live_world("q", "--glyphs=ascii"), 80);
    ck_assert_int_eq(width_of_live_world("gq", "--restricted"), 80);
    ck_assert_int_eq(width_of_live_world("q", NULL), 160);
    ck_assert_int_eq(stats_number(HEADLESS("--stats", "-"), "width"), 80);
}
END_TEST

static bool floor_is_wide(Pty *pty, const void *context) {
    (void)context;
    return strspn(pty_row(pty, 46), "#") == 160;
}

TEST_EACH(scenes_and_demos_fill_the_terminal, 2) {
    Pty *pty = PLAY_ON(((PtySetup){.cols = 160, .rows = 48}), _i ? "--demo" : "--scene", "dragon");
    pty_wait(pty, floor_is_wide, NULL);
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}
END_TEST
