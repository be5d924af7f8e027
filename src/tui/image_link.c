#include "tui/image_link.h"

#include <math.h>

static const double TEST_SECONDS = 1.5, RETEST_SECONDS = 10;
// A large frame takes at most this long, at the measured rate and at the least that will do.
static const double LONGEST_SECONDS = 0.4, ENOUGH_SECONDS = 0.3;

size_t image_link_budget(ImageLink *link, double now, double rate, size_t allowed) {
    link->testing &= rate < IMAGE_LEAST_RATE;
    link->too_slow |= link->testing && now > link->tested_at + TEST_SECONDS;
    if (rate >= IMAGE_LEAST_RATE) return allowed;
    const double large = fmin(rate * LONGEST_SECONDS, IMAGE_LEAST_RATE * ENOUGH_SECONDS);
    return (size_t)fmax((double)allowed, large);
}

void image_link_exceeded(ImageLink *link, double now, double rate) {
    if (rate >= IMAGE_LEAST_RATE || (link->tested_at > 0 && now < link->tested_at + RETEST_SECONDS))
        return;
    link->testing = true;
    link->tested_at = now;
}
