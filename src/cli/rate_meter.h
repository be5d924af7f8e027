// Finds whether a world keeps the rate of ticks that is asked of it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// All zeros is a new one.
typedef struct {
    double wanted, since; // the rate, and the time from which it is being checked
    uint64_t ticks;       // at that time
    double reached;       // the rate that was last measured, if it fell short; otherwise 0
} RateMeter;

// `wanted` is in ticks a second, or 0 while none are due. Returns whether `reached` has changed.
bool rate_meter_update(RateMeter *meter, double now, uint64_t ticks, double wanted);
