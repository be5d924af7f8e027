// A world that costs more than there is time for. The game must listen, and recordings replay.
#include "cli/rate_meter.h"
#include "io/autosave_store.h"
#include "script/run.h"
#include "support/documents.h"
#include "support/player.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Fish never rest. At the top speed, one beat is 26,666 ticks of it.
#define BUSY_WORLD                                                                                 \
    "resize 1024x512", "material water", "box 0 0 1023 300 filled", "material fish",               \
        "box 0 100 1023 110 filled"
enum { TICKS_IN_A_BEAT = 26666 };

static Pty *start_busy(void) {
    Pty *pty = PLAY("--stats", "stats.json", "--paused");
    pty_wait_status(pty, "sand");
    for (const char *const *line = (const char *[]){BUSY_WORLD, NULL}; *line; line++) {
        pty_type(pty, ":");
        pty_type(pty, *line);
        pty_type(pty, "\r");
    }
    return pty;
}

static bool has_kept_a_world(Pty *pty, const void *nothing) {
    Listing listing = autosave_store_list(POOL_OWN);
    const bool kept = listing.count > 0;
    listing_free(&listing);
    return (void)pty, (void)nothing, kept;
}

TEST_EACH(at_top_speed_it_says_so_and_every_way_out_works, 4) {
    Pty *pty = start_busy();
    pty_type(pty, ":tick-rate 100000\r++++p");
    pty_wait_text(pty, "slow world");
    if (_i == 0) pty_wait(pty, has_kept_a_world, NULL);
    if (_i < 2) pty_type(pty, _i ? "\3" : "q");
    if (_i == 2) kill(pty_pid(pty), SIGTERM);
    if (_i == 3) pty_hang_up(pty);
    pty_finish(pty);
    ck_assert(has_kept_a_world(NULL, NULL));
    ck_assert_int_lt(stats_number(file_text("stats.json"), "ticks"), 4 * TICKS_IN_A_BEAT);
}

TEST_EACH(a_long_step_shows_progress_and_escape_ends_it, 2) {
    Pty *pty = start_busy();
    pty_type(pty, ":step 3600\r");
    pty_wait_text(pty, "of 3600, Esc stops");
    pty_type(pty, "w");
    pty_wait_status(pty, "water");
    ck_assert(strstr(pty_screen(pty), "of 3600"));
    pty_type(pty, _i ? "\033s" : "\033");
    pty_wait_no_text(pty, "of 3600");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    ck_assert_int_lt(stats_number(file_text("stats.json"), "ticks"), 3600);
}

// In a shared room, many keys may come between one watch and the next.
TEST(a_step_that_was_cut_does_not_go_on_after_a_rewind) {
    Player *player = play_screen(80, 24);
    Slicer slicer = {.room = player->room, .deadline = 1e-9, .drops = true};
    room_set_guard(player->room, slicer_judge, &slicer);
    type(player, "p :step 20\r");
    slicer_watch(&slicer);
    ck_assert_uint_eq(slicer.unfinished.left, 19);
    type(player, ":step 20\r<");
    slicer_watch(&slicer);
    ck_assert_int_eq(history_ticks_ahead(room_history(player->room)), 2);
    ck_assert_uint_eq(slicer.unfinished.left, 0);
    solo_free(player);
}

// Autosaves and saves fork while the workers are there, alone and in a room's own process.
TEST_EACH(two_threads_play_and_save_the_world_that_one_replays, 2) {
    Pty *pty = PLAY("--threads", "2", "--size", "2048x320", "--paused", "--record", "a.tape",
                    _i ? "--host" : NULL, "pit");
    pty_wait_status(pty, "sand");
    pty_type(pty, ":box 0 150 2047 319 filled\r:step 3\r");
    pty_wait(pty, has_kept_a_world, NULL);
    pty_type(pty, ":save ./a.scree\r");
    pty_wait_text(pty, "saved ");
    pty_type(pty, "w");
    pty_wait_status(pty, "water");
    pty_type(pty, ".q");
    ck_assert_int_eq(pty_finish(pty), 0);
    const char *stats = HEADLESS("--threads", "1", "--script", "a.tape", "--stats", "-");
    ck_assert_int_gt(stats_number(stats, "awake"), 8192);
    assert_contains(file_text("a.tape"), "Expect");
}

// The terminal is asked for its status after each frame, for as long as its replies are read.
static bool has_ten_more_frames(Pty *pty, const void *start) {
    int frames = 0;
    for (const char *at = pty_output(pty) + *(const size_t *)start; (at = strstr(at, "\033[5n"));
         at++)
        frames++;
    return frames >= 10;
}

// The fifth clip waits for the first, whose ffmpeg waits for the test.
TEST(a_command_that_takes_long_shows_a_sign) {
    put_file("ffmpeg", "#!/bin/sh\n[ -p gate ] && cat gate && rm gate\nexit 1\n");
    ck_assert(chmod("ffmpeg", 0700) == 0 && mkfifo("gate", 0600) == 0);
    Pty *pty = SHELL_ON((PtySetup){0}, "PATH=$PWD:$PATH exec scree -e 'Space Sleep 5t Repeat 5 "
                                       "Command \"clip 1 a.mp4\" EndRepeat'");
    pty_wait_text(pty, "working ");
    pty_wait(pty, has_ten_more_frames, &(size_t){strlen(pty_output(pty))});
    put_file("gate", "");
    ck_assert_int_eq(pty_finish(pty), 1);
}

#ifdef __SANITIZE_THREAD__
#define LONG_STEP "100" // each takes far longer
#else
#define LONG_STEP "1500"
#endif

TEST(piped_keys_wait_for_a_step) {
    pty_finish(SHELL_ON((PtySetup){0}, "printf ':resize 512x256\\rw:box 0 0 511 99 filled\\r"
                                       ":material fish\\r:line 0 9 511 9\\r:step " LONG_STEP
                                       "\\rq' | scree --paused --stats stats.json"));
    ck_assert_int_eq(stats_number(file_text("stats.json"), "ticks"), strtol(LONG_STEP, NULL, 10));
}

// Without slices, each tape would take hours.
#define BUSY_TAPE                                                                                  \
    "-e", "Command 'resize 1024x512' Type 'w' Command 'box 0 0 1023 300 filled'", "-e",            \
        "Command 'material fish' Command 'box 0 100 1023 110 filled' Type 's'", "-e"
static const char *const endless[] = {
    "Command 'tick-rate 100000' Command 'speed 16' Screenshot begun.txt Sleep 100",
    "Command 'tick-rate 100000' Command 'speed 16' Screenshot begun.txt Hide Sleep 100",
    "Screenshot begun.txt Repeat 1000 Command 'step 3600' EndRepeat"};

TEST_EACH(a_tape_can_be_left_or_stopped, 2 * COUNT_OF(endless)) {
    const bool headless = _i % 2;
    Pty *pty = PLAY(BUSY_TAPE, endless[_i / 2], headless ? "--headless" : NULL);
    pty_wait_file(pty, "begun.txt");
    if (headless) {
        pty_wait_text(pty, "ticks in");
        kill(pty_pid(pty), SIGTERM);
    } else {
        pty_wait_status(pty, "sand");
        pty_type(pty, "q");
    }
    ck_assert_int_eq(pty_finish(pty), headless ? 128 + SIGTERM : 0);
}

static const double EVERY_TICK = 1e-9;

static void type_on(Run *run, const char *keys) {
    for (; *keys; keys++) run_input(run, (Event){.type = EVENT_KEY, .key = *keys});
}

TEST_EACH(whatever_is_dropped_a_recording_replays, 8) {
    static const char *const keys[] = {"\r",
                                       "p",
                                       "+",
                                       "+++",
                                       "-",
                                       "w",
                                       "s",
                                       "hhh",
                                       "l",
                                       ":step 40\r",
                                       ":step 7\r",
                                       "<",
                                       "<",
                                       ">",
                                       "u",
                                       "\033",
                                       ":tick-rate 200\r",
                                       " ",
                                       ":",
                                       "?",
                                       ":rewind 0.1\r",
                                       "."};
    Player *player = play_screen(40, 12);
    Recorder *recorder = recorder_open("a.tape", player, &(Origin){0}, false, &(Error){0});
    const RunSetup setup = {.part.player = player,
                            .recorder = recorder,
                            .attended = true,
                            .ticks = RUN_FOREVER,
                            .slice = _i % 2 ? EVERY_TICK : 2e-5};
    Run *run = run_new(&setup, &(Error){0});
    type_on(run, "\r");
    for (unsigned turn = 0, seed = _i; turn < 300; turn++) {
        type_on(run, keys[rand_r(&seed) % COUNT_OF(keys)]);
        for (int i = rand_r(&seed) % 12; i > 0; i--) run_advance(run, 1 + rand_r(&seed) % 3);
    }
    ck_assert(run_finish(run, &(Error){0}));
    run_free(run);
    recorder_free(recorder);
    ck_assert(strstr(file_text("a.tape"), "Limit") && strstr(file_text("a.tape"), "Expect"));
    const Outcome replay = SCREE("--headless", "--script", "a.tape");
    ck_assert_msg(replay.status == 0, "%s", replay.err);
}

static bool hand_over(void *context, const Run *run, Error *error) {
    return (void)context, (void)run, (void)error, true;
}

static uint64_t play_tape(double slice) {
    static const char text[] = "Enter Type '++' Sleep 1 Command 'step 90' Type 'wp' Sleep 0.5 "
                               "Type '<' Command 'forward 0.2' Limit 5 Command 'step 50' Type 'p'";
    Tape tape = {0};
    ck_assert(tape_read(&tape, &(Document){"a", text, strlen(text)}, NULL, &(Error){0}));
    const RunSetup setup = {.part = {play_screen(40, 12), &tape},
                            .hooks.hand_over = hand_over,
                            .ticks = 33,
                            .slice = slice};
    Run *run = run_new(&setup, &(Error){0});
    while (!run_is_over(run)) run_advance(run, 7);
    const uint64_t hash = world_hash(player_world(run_player(run)));
    run_free(run);
    tape_free(&tape);
    return hash;
}

TEST(a_tape_gives_one_world_however_it_is_sliced) {
    ck_assert_uint_eq(play_tape(EVERY_TICK), play_tape(0));
}

TEST(the_rate_is_told_only_while_it_falls_short) {
    RateMeter meter = {0};
    for (int i = 0; i <= 600; i++) rate_meter_update(&meter, i / 60.0, i / 16, 3.75);
    ck_assert_double_eq(meter.reached, 0);
    for (int i = 0; i <= 100; i++) rate_meter_update(&meter, 10 + i / 20.0, 100 + i, 60);
    ck_assert_double_eq_tol(meter.reached, 20, 0.1);
    ck_assert(rate_meter_update(&meter, 15.1, 201, 0) && meter.reached == 0);
}
