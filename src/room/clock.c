#include "room/clock.h"

// A tick's worth of progress. At the lowest speed a beat adds the tick rate to it.
enum { TICK_WHOLE = BEATS_PER_SECOND << -SPEED_SLOWEST };

uint64_t clock_pass(Clock *clock, uint64_t beats) {
    clock->beat += beats;
    if (clock->paused) return 0;
    const uint64_t pace = (uint64_t)clock->tick_rate << (clock->speed - SPEED_SLOWEST);
    const uint64_t part = clock->tick_part + beats % TICK_WHOLE * pace;
    clock->tick_part = part % TICK_WHOLE;
    return beats / TICK_WHOLE * pace + part / TICK_WHOLE;
}

uint64_t clock_ticks_left(const Clock *clock) {
    return clock->ticks < clock->tick_limit ? clock->tick_limit - clock->ticks : 0;
}

bool clock_is_running(const Clock *clock) {
    return !clock->paused && clock_ticks_left(clock) > 0;
}

double clock_rate(const Clock *clock) {
    return (double)((uint64_t)clock->tick_rate << (clock->speed - SPEED_SLOWEST)) /
           (1 << -SPEED_SLOWEST);
}

uint64_t clock_top_rate(const Clock *clock) {
    return (uint64_t)clock->tick_rate << (clock->speed > 0 ? clock->speed : 0);
}
