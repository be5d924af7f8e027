// A clock's reading in seconds. The game itself reads none.
#pragma once

#include <limits.h>
#include <math.h>
#include <time.h>

static inline double clock_seconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static inline double clock_now(void) {
    return clock_seconds(CLOCK_MONOTONIC);
}

typedef struct {
    double processor, wall; // seconds: of all threads together, and by clock_now
} TimeSpent;

static inline TimeSpent clock_spent(void) {
    return (TimeSpent){clock_seconds(CLOCK_PROCESS_CPUTIME_ID), clock_now()};
}

static inline void clock_add_since(TimeSpent *total, TimeSpent start) {
    const TimeSpent now = clock_spent();
    total->processor += now.processor - start.processor;
    total->wall += now.wall - start.wall;
}

// What poll takes to wait until that reading of clock_now, which may be INFINITY.
static inline int clock_poll_timeout(double until) {
    if (until == INFINITY) return -1;
    return (int)fmin(fmax(ceil((until - clock_now()) * 1000), 0), INT_MAX);
}
