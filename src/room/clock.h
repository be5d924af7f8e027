// A room's time. A beat is a sixtieth of a second, whatever the world's speed, and beats go on
// while the world is paused. A tick is one step of the world.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { BEATS_PER_SECOND = 60, SPEED_SLOWEST = -4, SPEED_FASTEST = 4 };
enum { MAX_STEP_TICKS = 60 * BEATS_PER_SECOND }; // of one `step` command

#define BEATS_FOREVER UINT64_MAX

// A run of ticks that is under way.
typedef struct {
    enum { WORK_BEATS, WORK_STEP, WORK_REWIND } kind; // a rewind replays from a key frame
    uint64_t done, left;
} TickWork;

typedef struct {
    bool paused;
    int tick_rate;       // ticks a second at normal speed
    int speed;           // the rate is doubled this many times, or halved if negative
    uint64_t beat;       // since the start
    uint64_t tick_part;  // progress towards the next tick
    uint64_t ticks;      // run so far
    uint64_t tick_limit; // `ticks` stops here
    TickWork work;       // has ticks left only if a guard has made them wait
} Clock;

typedef enum { TICKS_GO_ON, TICKS_WAIT, TICKS_DROP } TickVerdict;
// Says what is to become of the ticks that are left. It is asked after each that took any work,
// and when none are left.
typedef TickVerdict TickGuard(void *context, const Clock *clock);

// Passes beats, and gives the ticks that fall due in them: the same in all, however they are
// batched.
uint64_t clock_pass(Clock *clock, uint64_t beats);
uint64_t clock_ticks_left(const Clock *clock);
bool clock_is_running(const Clock *clock);
// Ticks a second.
double clock_rate(const Clock *clock);
// Ticks a second, at normal speed or above.
uint64_t clock_top_rate(const Clock *clock);
