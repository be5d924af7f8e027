#include "core/strips.h"

#include "core/workers.h"

enum {
    // Narrower strips would feed more threads, but each row of each has a fixed cost.
    USUAL_WIDTH = 256,
    LEAST_WIDTH = 128,
    // A world that is no wider, and has no more cells, is not divided.
    SMALL_WIDTH = WIDEST_STRIP,
    SMALL_CELLS = 1 << 19,
    SALT_LEADING = 0x5791,
};

_Static_assert(WORLD_MAX_SIDE / USUAL_WIDTH <= MAX_STRIPS, "the widest world has room");
_Static_assert(2 * USUAL_WIDTH + 2 * WIDEST_VECTOR <= WIDEST_STRIP, "and so has the widest strip");

typedef struct {
    StripPass *pass;
    void *context;
    int count, first, step;
    bool leads;
} StripPhase;

// A multiple of four, as each of two phases is shared by two threads or more.
int strips_count(const World *world) {
    const int width = world->width;
    if (width < 4 * LEAST_WIDTH || (width <= SMALL_WIDTH && width * world->height <= SMALL_CELLS))
        return 1;
    return max_int(width / (4 * USUAL_WIDTH), 1) * 4;
}

// The last vector may be nearly empty, so it goes to a strip that is wide enough without it.
static int strip_start(const World *world, int index, int count) {
    if (index == count) return round_up(world->width, WIDEST_VECTOR);
    return world->width / WIDEST_VECTOR * index / count * WIDEST_VECTOR;
}

Span strip_span(const World *world, int index) {
    const int count = strips_count(world);
    return (Span){strip_start(world, index, count), strip_start(world, index + 1, count)};
}

static void run_strip(World *world, int task, void *context) {
    const StripPhase *phase = context;
    const int index = phase->first + phase->step * task;
    phase->pass(world, (Strip){strip_span(world, index), index, phase->leads}, phase->context);
}

// Which strips lead is random, so that neither side of a seam is favoured.
void strips_run(World *world, StripPass *pass, void *context) {
    StripPhase phase = {pass, context, strips_count(world), 0, 2, false};
    if (phase.count == 1) {
        run_strip(world, 0, &phase);
        return;
    }
    const int leading = (int)(world_random(world, 0, 0, SALT_LEADING) & 1);
    for (int turn = 0; turn < 2; turn++) {
        phase.first = leading ^ turn;
        phase.leads = turn == 0;
        workers_run(world, phase.count / 2, run_strip, &phase);
    }
}

void strips_at_once(World *world, StripPass *pass, void *context) {
    StripPhase phase = {pass, context, strips_count(world), 0, 1, false};
    workers_run(world, phase.count, run_strip, &phase);
}
