// A restricted game cannot exhaust its host.
#include "support/documents.h"
#include "support/program.h"

#include <stdlib.h>

static const struct {
    const char *tape, *complaint;
} excesses[] = {
    {"Command 'resize 1024x513'", "at most 524288 cells"},
    {"Set Size 2048x1024", "at most 524288 cells"},
    {"Set TickRate 241", "at most 240 ticks a second"},
    {"Command 'tick-rate 241'", "at most 240 ticks a second"},
    {"Command 'speed 8'", "at most 240 ticks a second"},
    {"Command 'speed 1/16' Command 'tick-rate 240' Command 'speed 2'", "at most 240 ticks"},
    {"Command 'step 241'", "from 1 to 240"},
};

TEST_EACH(what_passes_a_limit_is_refused_to_guests_alone, COUNT_OF(excesses)) {
    const Outcome outcome = SCREE("--headless", "--restricted", "-e", excesses[_i].tape);
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, excesses[_i].complaint);
    HEADLESS("-e", excesses[_i].tape);
}

TEST(a_guest_may_go_up_to_each_limit) {
    HEADLESS("--restricted", "-e",
             "Command 'resize 1024x512' Command 'speed 4' Command 'step 240'");
}

TEST(a_huge_screen_does_not_make_a_huge_world) {
    const char *stats = HEADLESS("--restricted", "-e", "Resize 2000x1000", "--stats", "-");
    ck_assert_int_eq(stats_number(stats, "width"), 500);
    ck_assert_int_eq(stats_number(stats, "height"), 298);
}

TEST(the_host_may_give_more) {
    HEADLESS("--restricted", "--size", "2048x1024", "--tick-rate", "600", "-e",
             "Command 'tick-rate 300'");
}

TEST(mosh_is_told_to_use_ssh) {
    setenv("SSH_ORIGINAL_COMMAND", "mosh-server 'new' '-c' '256' '-s'", 1);
    const Outcome outcome = SCREE("--restricted");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "mosh cannot start here; use ssh");
}
