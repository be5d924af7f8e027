// A room's time. A beat is a sixtieth of a second, whatever the world's speed, and beats go on
// while the world is paused. A tick is one step of the world.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { BEATS_PER_SECOND = 60, SPEED_SLOWEST = -4, SPEED_FASTEST = 4 };
enum { MAX_STEP_TICKS = 60 * BEATS_PER_SECOND }; // of one `step` command

#define BEATS_FOREVER UINT64_MAX

typedef struct {
    bool paused;
    int tick_rate;       // ticks a second at normal speed
    int speed;           // the rate is doubled this many times, or halved if negative
    uint64_t beat;       // since the start
    uint64_t tick_part;  // progress towards the next tick
    uint64_t ticks;      // run so far
    uint64_t tick_limit; // `ticks` stops here
} Clock;

// Passes beats, and gives the ticks that fall due in them: the same in all, however they are
// batched.
uint64_t clock_pass(Clock *clock, uint64_t beats);
uint64_t clock_ticks_left(const Clock *clock);
bool clock_is_running(const Clock *clock);
// Ticks a second, at normal speed or above.
uint64_t clock_top_rate(const Clock *clock);
