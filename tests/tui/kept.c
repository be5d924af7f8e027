// Work survives whatever happens to the terminal or the process.
#include "io/autosave_store.h"
#include "support/documents.h"
#include "support/program.h"
#include "support/pty.h"

#include <signal.h>

static bool is_kept(Pty *pty, const void *context) {
    (void)pty, (void)context;
    Listing kept = autosave_store_list(POOL_OWN);
    const bool any = kept.count > 0;
    listing_free(&kept);
    return any;
}

static const char *resumed(void) {
    return HEADLESS("--resume", "--stats", "-");
}

static Pty *paint_stone(void) {
    Pty *pty = PLAY(NULL);
    pty_wait_status(pty, "sand");
    pty_type(pty, "t w");
    pty_wait_status(pty, "water");
    return pty;
}

TEST(a_world_is_resumed_while_its_game_lives_behind_a_frozen_link) {
    Pty *first =
        PLAY_ON(((PtySetup){.cols = 200, .rows = 60, .mute = true}), "--bandwidth", "9000k");
    pty_wait_status(first, "sand");
    pty_freeze(first, true);
    pty_type(first, "t LLLLLLLL:brush 20\rw\r");
    pty_wait(first, is_kept, NULL);

    Pty *second = PLAY("--resume");
    pty_wait_status(second, "water");
    pty_wait_text(second, "paused");
    pty_type(second, "d q");
    ck_assert_int_eq(pty_finish(second), 0);
    const char *stats = resumed();
    ck_assert(stats_number(stats, "cells.dirt") && stats_number(stats, "cells.stone"));
    ck_assert_int_eq(kill(pty_pid(first), SIGKILL), 0);
    ck_assert_int_eq(pty_finish(first), 128 + SIGKILL);
}

static const int endings[] = {SIGHUP, SIGINT, SIGTERM};

TEST_EACH(a_world_is_kept_at_every_exit, COUNT_OF(endings)) {
    Pty *pty = paint_stone();
    if (endings[_i] == SIGHUP)
        pty_hang_up(pty);
    else
        kill(pty_pid(pty), endings[_i]);
    pty_finish(pty);
    ck_assert_int_gt(stats_number(resumed(), "cells.stone"), 0);
}

TEST(a_new_start_mentions_the_kept_world_and_open_lists_it) {
    Pty *pty = paint_stone();
    pty_type(pty, "q");
    pty_finish(pty);
    pty = PLAY(NULL);
    pty_wait_text(pty, "--resume");
    pty_type(pty, ":open\r");
    pty_wait_text(pty, "80x46");
    pty_type(pty, "\r:wq found.scree\r");
    pty_finish(pty);
    ck_assert_int_gt(stats_number(HEADLESS("found.scree", "--stats", "-"), "cells.stone"), 0);
}

TEST(an_untouched_tape_keeps_nothing) {
    Pty *pty = PLAY("-e", "Type \"t r w \"");
    pty_wait_text(pty, "tape has ended");
    pty_type(pty, "q");
    pty_finish(pty);
    const Outcome outcome = SCREE("--headless", "--resume");
    ck_assert_str_eq(outcome.err, "scree: no world has been kept yet\n");
}

TEST(settings_are_read_from_the_config_folder) {
    Error error;
    ck_assert(path_make_folders(".config/scree/", &error));
    put_file(".config/scree/settings.ini", "material = oil\n[keys]\nq = material dirt\nQ = quit\n");
    Pty *pty = PLAY(NULL);
    pty_wait_status(pty, "oil");
    pty_type(pty, "q");
    pty_wait_status(pty, "dirt");
    pty_type(pty, "Q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

TEST(a_world_is_kept_while_its_game_is_stopped) {
    Pty *pty = SHELL_ON((PtySetup){0}, "set -m; scree; echo waiting; read -r line; fg");
    pty_wait_status(pty, "sand");
    pty_type(pty, "t \032");
    pty_wait_text(pty, "waiting");
    pty_wait(pty, is_kept, NULL);
    ck_assert_int_gt(stats_number(resumed(), "cells.stone"), 0);
    pty_type(pty, "\r");
    pty_wait_status(pty, "stone");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}
