#include "cli/rate_meter.h"

#include <math.h>

static const double WINDOW_SECONDS = 1, ENOUGH = 0.9;

bool rate_meter_update(RateMeter *meter, double now, uint64_t ticks, double wanted) {
    const double seconds = now - meter->since, was = meter->reached;
    const bool same = wanted == meter->wanted && ticks >= meter->ticks;
    if (same && seconds < WINDOW_SECONDS) return false;
    const double done = (double)(ticks - meter->ticks);
    // A window may end just before a tick.
    const bool short_of_it = same && done + 1 < ENOUGH * wanted * seconds;
    *meter = (RateMeter){wanted, now, ticks, short_of_it ? fmax(done, 1) / seconds : 0};
    return meter->reached != was;
}
