// The pacer on a simulated link and a simulated clock.
#include "tui/pacer.h"

#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_REPLIES = 1 << 15, POUR = 700, FIRE = 60000 }; // the last two in bytes a frame

typedef struct {
    double rate, round_trip, jitter;
    bool mute, frozen;
    double demand;

    Pacer pacer;
    double now, free_at, key_at, next_key;
    unsigned seed;
    struct {
        double at;
        Query query;
    } replies[MAX_REPLIES];
    int first, end;
} Link;

typedef struct {
    double fps, bytes, mean_key, worst_key; // the first two each second
} Feel;

static Link link;

static void start(double rate, double round_trip, double demand) {
    link = (Link){.rate = rate, .round_trip = round_trip, .demand = demand, .key_at = NAN};
    pacer_init(&link.pacer, 0);
}

static void deliver_replies(void) {
    for (; !link.frozen && link.first < link.end && link.replies[link.first].at <= link.now;
         link.first++) {
        if (link.replies[link.first].query == QUERY_STATUS)
            pacer_got_status(&link.pacer, link.now, 0);
        else
            pacer_got_identity(&link.pacer);
    }
}

static double send_frame(bool urgent) {
    const double size = fmin((double)pacer_budget(&link.pacer, link.now, urgent), link.demand);
    const Query query =
        pacer_sent(&link.pacer, link.now, (size_t)size, !size || size == link.demand);
    link.free_at = fmax(link.free_at, link.now) + (size + 4) / link.rate;
    if (query != QUERY_NONE && !link.mute) {
        ck_assert(link.end < MAX_REPLIES);
        link.replies[link.end].query = query;
        link.replies[link.end++].at =
            link.free_at + link.round_trip + link.jitter * rand_r(&link.seed) / RAND_MAX;
    }
    return size;
}

// A key comes about three times a second, and is answered by the start of the next frame.
static Feel play(double seconds) {
    Feel feel = {0};
    int keys = 0;
    for (const double end = link.now + seconds; link.now < end; link.now += 0.0005) {
        deliver_replies();
        if (link.now >= link.next_key && !link.frozen && isnan(link.key_at)) {
            link.key_at = link.now;
            link.next_key = link.now + 0.317;
            pacer_got_event(&link.pacer);
        }
        const bool urgent = !isnan(link.key_at);
        if (link.now < pacer_due(&link.pacer, urgent)) continue;
        if (urgent) {
            const double delay = fmax(link.free_at, link.now) - link.key_at + link.round_trip;
            feel.worst_key = fmax(feel.worst_key, delay);
            feel.mean_key += (delay - feel.mean_key) / ++keys;
            link.key_at = NAN;
        }
        const double size = send_frame(urgent);
        feel.bytes += size / seconds;
        feel.fps += (size > 0) / seconds;
    }
    return feel;
}

static void assert_well_used(Feel feel) {
    ck_assert_double_gt(feel.bytes, 0.8 * link.rate);
    ck_assert_double_gt(feel.fps, 15);
    ck_assert_double_lt(feel.mean_key, link.round_trip + 0.08);
    // After the link is let empty to time it, the window refills faster than the link drains. So
    // for a moment the queue is as long as half the round trip (0.15 s here), beside its 0.055 s.
    ck_assert_double_lt(feel.worst_key, link.round_trip + 0.25);
    ck_assert(pacer_is_limited(&link.pacer, link.now));
}

static const double slow_links[][2] = {{16000, 0.05}, {16000, 0},  {6000, 0.03},
                                       {32000, 0.3},  {1e5, 0.02}, {1e6, 0.1}};

TEST_EACH(a_slow_link_is_filled_but_never_flooded, COUNT_OF(slow_links)) {
    start(slow_links[_i][0], slow_links[_i][1], FIRE);
    ck_assert_double_lt(play(3).worst_key, link.round_trip + 0.4);
    assert_well_used(play(30));
}

TEST_EACH(a_fast_link_gets_every_frame_whole, 4) {
    start(1e8, _i % 2 ? 0.2 : 0.001, _i / 2 ? FIRE : POUR);
    play(4);
    const Feel feel = play(10);
    ck_assert_double_gt(feel.bytes, 60 * link.demand);
    ck_assert_double_lt(feel.worst_key, link.round_trip + 0.005);
    ck_assert(!pacer_is_limited(&link.pacer, link.now));
}

TEST(jitter_is_not_taken_for_a_slow_link) {
    start(1e7, 0.04, 5000);
    link.jitter = 0.06;
    play(4);
    ck_assert_double_gt(play(20).bytes, 45 * link.demand);
}

TEST(it_follows_the_rate_down_and_up) {
    start(1e7, 0.05, 2000);
    play(5);
    link.rate = 16000;
    play(3);
    assert_well_used(play(10));
    link.rate = 1e7;
    play(2);
    ck_assert_double_gt(play(5).bytes, 60 * link.demand);
    ck_assert(!pacer_is_limited(&link.pacer, link.now));
}

TEST(it_follows_the_round_trip_up_and_down) {
    start(50000, 0.02, FIRE);
    play(5);
    link.round_trip = 0.3;
    play(8);
    assert_well_used(play(20));
    link.round_trip = 0.02;
    play(8);
    assert_well_used(play(10));
}

TEST(a_mute_terminal_plays_under_a_cap) {
    start(16000, 0.05, FIRE);
    link.mute = true;
    const Feel feel = play(30);
    ck_assert_double_eq_tol(feel.bytes, UNMEASURED_BANDWIDTH, 300);
    ck_assert_double_gt(feel.fps, 15);
    ck_assert_double_lt(feel.worst_key, 0.2);
}

TEST(a_terminal_may_fall_mute_and_speak_again) {
    start(1e7, 0.01, FIRE);
    play(2);
    link.mute = true;
    play(4);
    ck_assert_double_eq_tol(play(10).bytes, UNMEASURED_BANDWIDTH, 500);
    link.mute = false;
    play(4);
    ck_assert_double_gt(play(2).bytes, 60 * link.demand);
}

TEST(little_piles_up_behind_a_frozen_link) {
    start(16000, 0.05, FIRE);
    play(5);
    link.frozen = true;
    ck_assert_double_lt(play(60).bytes, 400);
    link.frozen = false;
    play(4);
    assert_well_used(play(10));
}

TEST_EACH(chosen_limits_hold, 2) {
    start(1e7, 0.001, FIRE);
    link.mute = _i;
    pacer_init(&link.pacer, 10);
    pacer_limit(&link.pacer, 50000);
    const Feel feel = play(30);
    ck_assert_double_le(feel.fps, 10.1);
    ck_assert_double_le(feel.bytes, 50500);
    ck_assert_double_ge(feel.bytes, 40000);
}
