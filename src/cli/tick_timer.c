#include "cli/tick_timer.h"

#include <math.h>

static const double CATCH_UP_SECONDS = 0.25; // a longer stall is forgotten, not replayed
static const double TURN_SECONDS = 0.012;

bool tick_timer_advance(double *beat_at, Run *run, double (*clock)(void)) {
    const double now = clock();
    bool changed = false;
    while (!run_is_over(run)) {
        const double rate = run_rate(run), due = floor((now - *beat_at) * rate);
        const bool working = run_work(run).left && run_idle(run) == 0;
        if (due < 1 && !working) break;
        const double idle = fmin((double)run_idle(run), fmax(due, 0));
        if (idle == 0) *beat_at = fmax(*beat_at, now - CATCH_UP_SECONDS - 1 / rate);
        const double beats = fmax(idle, 1);
        changed |= (double)run_idle(run) <= beats;
        const int64_t passed = run_advance(run, working ? 0 : (int64_t)beats);
        *beat_at += (double)passed / rate;
        if (working) *beat_at = fmax(*beat_at, clock() - 1 / rate); // that time is not made up
        if (working || ((idle == 0 || !passed) && clock() > now + TURN_SECONDS)) break;
    }
    return changed;
}

double tick_timer_due(double beat_at, const Run *run) {
    const int64_t idle = run_idle(run);
    if (idle == 0 && run_work(run).left) return beat_at;
    return idle == RUN_FOREVER ? INFINITY : beat_at + fmax((double)idle, 1) / run_rate(run);
}
