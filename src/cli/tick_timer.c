#include "cli/tick_timer.h"

#include <math.h>

static const double CATCH_UP_SECONDS = 0.25; // a longer stall is forgotten, not replayed
static const double TURN_SECONDS = 0.012;

bool tick_timer_advance(double *beat_at, Run *run, double (*clock)(void)) {
    const double now = clock();
    bool changed = false;
    while (!run_is_over(run)) {
        const double rate = run_rate(run), due = floor((now - *beat_at) * rate);
        if (due < 1) break;
        const double idle = fmin((double)run_idle(run), due);
        if (idle == 0) *beat_at = fmax(*beat_at, now - CATCH_UP_SECONDS - 1 / rate);
        const double beats = fmax(idle, 1);
        changed |= (double)run_idle(run) <= beats;
        run_advance(run, (int64_t)beats);
        *beat_at += beats / rate;
        if (idle == 0 && clock() > now + TURN_SECONDS) break;
    }
    return changed;
}

double tick_timer_due(double beat_at, const Run *run) {
    const int64_t idle = run_idle(run);
    return idle == RUN_FOREVER ? INFINITY : beat_at + fmax((double)idle, 1) / run_rate(run);
}
