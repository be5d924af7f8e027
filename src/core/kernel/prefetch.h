// While threads share a tick, cells that a strip needs may be in another core's cache, which can be
// further off than memory. These ask for them some rows ahead.
#pragma once

#include "core/kernel/lanes.h"

// A set of planes has a bit for each.
enum { HEAT_PLANES = 3 << PLANE_HEAT_LOW, ALL_PLANES = (1 << PLANE_COUNT) - 1 };

// The cells just beyond each side, which a sweep from the floor up is to read.
static inline void prefetch_beside(const World *world, Strip strip, int y, unsigned planes) {
    enum { AHEAD = 8 };
    if (!world->busy || y + AHEAD >= world->height) return;
    for (; planes; planes &= planes - 1) {
        const uint8_t *row = plane_row(world, (Plane)__builtin_ctz(planes), y + AHEAD);
        __builtin_prefetch(row + strip.span.from - 1);
        __builtin_prefetch(row + strip.span.to);
    }
}

// The strip's own cells, which a sweep along `dy` is to write. Another core takes some by reading
// ahead past the end of its own strip. So that this one does not, it goes toward the neighbour that
// the same thread has.
static inline void prefetch_strip(const World *world, Strip strip, int y, int dy, unsigned planes) {
    enum { AHEAD = 4 };
    y += AHEAD * dy;
    if (!world->busy || y < 0 || y >= world->height) return;
    const Span span = strip.span;
    for (int done = 0; done < span.to - span.from; done += WIDEST_VECTOR) {
        const int x = strip.index % 2 ? span.to - WIDEST_VECTOR - done : span.from + done;
#pragma GCC unroll 16
        for (Plane plane = 0; plane < PLANE_COUNT; plane++)
            if (planes >> plane & 1) prefetch_to_write(plane_row(world, plane, y) + x);
    }
}
