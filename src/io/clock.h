// A clock's reading in seconds. The game itself reads none.
#pragma once

#include <time.h>

static inline double clock_seconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
