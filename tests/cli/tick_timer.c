// Beats against a clock that the test moves.
#include "cli/tick_timer.h"

#include "support/player.h"
#include "support/test.h"

#include <math.h>

static double now, reading_takes, beat_at;

static double test_clock(void) {
    return now += reading_takes;
}

// With the pen down the world never rests.
static Run *start(bool pouring) {
    Error error;
    const RunSetup setup = {.part = {.player = play_screen(80, 24)}, .ticks = RUN_FOREVER};
    Run *run = run_new(&setup, &error);
    if (pouring) run_input(run, (Event){.type = EVENT_KEY, .key = K_ENTER});
    return run;
}

static int ticks_after(Run *run, double seconds) {
    now += seconds;
    tick_timer_advance(&beat_at, run, test_clock);
    return (int)player_clock(run_player(run))->ticks;
}

static const int looks_a_second[] = {7, 60, 1000};

TEST_EACH(sixty_ticks_pass_each_second_however_often_it_looks, COUNT_OF(looks_a_second)) {
    Run *run = start(true);
    for (int i = 0; i < 5 * looks_a_second[_i]; i++) ticks_after(run, 1.0 / looks_a_second[_i]);
    ck_assert_int_eq(ticks_after(run, 0.001), 300);
    ck_assert_double_eq_tol(tick_timer_due(beat_at, run), 301 / 60.0, 1e-6);
    run_free(run);
}

TEST(a_stall_is_not_replayed) {
    Run *run = start(true);
    const int ticks = ticks_after(run, 100);
    ck_assert(ticks >= 15 && ticks <= 16);
    ck_assert_int_le(ticks_after(run, 0.001), 16);
    run_free(run);
}

TEST(slow_ticks_let_keys_in_between) {
    Run *run = start(true);
    reading_takes = 0.05;
    ck_assert_int_eq(ticks_after(run, 0.2), 1);
    run_free(run);
}

TEST(rest_needs_no_waking_and_loses_no_time) {
    Run *run = start(false);
    ticks_after(run, 1.001);
    const int ticks = ticks_after(run, 60);
    ck_assert(isinf(tick_timer_due(beat_at, run)));
    now += 3600;
    ck_assert(!tick_timer_advance(&beat_at, run, test_clock));
    ck_assert_int_eq(ticks_after(run, 0), ticks + 3600 * 60);
    run_free(run);
}
