// A large world is swept in upright strips, first every other one and then those between, so that
// threads never work side by side. The strips go by the world's size alone, and are the same with
// one thread. What falls stays in its strip, so a falling block stays whole.
#pragma once

#include "core/world.h"

enum { MAX_STRIPS = 32, WIDEST_STRIP = 768, STRIP_REACH = 64 };

typedef struct {
    Span span; // whole vectors
    int index;
    bool leads; // it has neighbours, and they are still to be swept
} Strip;

// A task, as in workers.h. It may read and change cells up to STRIP_REACH beyond each side of its
// strip.
typedef void StripPass(World *world, Strip strip, void *context);

// One, or an even number.
int strips_count(const World *world);
Span strip_span(const World *world, int index);
void strips_run(World *world, StripPass *pass, void *context);
// All strips at once, for a pass that changes no cell and no mark, or that keeps within its strip.
void strips_at_once(World *world, StripPass *pass, void *context);

static inline bool strip_holds(Strip strip, int x) {
    return x >= strip.span.from && x < strip.span.to;
}
