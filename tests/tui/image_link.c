// Frames of an image, one at a time, on links of each rate and terminals of each delay.
#include "tui/image_link.h"

#include "support/test.h"

#include <math.h>

static const struct {
    double rate, delay;
    bool too_slow;
} links[] = {{16e3, 0, true},   {100e3, 0.01, true}, {300e3, 0, false},
             {1e8, 0.1, false}, {1e8, 0.2, false},   {1e8, 1, true}};

TEST_EACH(only_a_link_that_fails_large_frames_is_too_slow, COUNT_OF(links)) {
    enum { CHANGES = 8000 };
    ImageLink link = {0};
    for (double now = 1, rate = 2e4; now < 60 && !link.too_slow;) {
        const size_t allowed = (size_t)(rate * 0.04),
                     budget = image_link_budget(&link, now, rate, allowed);
        const double size = link.testing ? (double)budget : fmin((double)budget, CHANGES);
        if (allowed < CHANGES) image_link_exceeded(&link, now, rate);
        const double seconds = links[_i].delay + size / links[_i].rate;
        rate = size / seconds;
        now += fmax(seconds, 1 / 60.0);
    }
    ck_assert_int_eq(link.too_slow, links[_i].too_slow);
}
