// Which runs of cells have changed: what lets the rest of a world sleep.
#pragma once

#include "core/scree.h"

enum { RUN = WATCH_WIDTH, REACH = 2, MAX_SPANS = WORLD_MAX_SIDE / RUN / 2 + 1 };

typedef enum {
    WAKE_MOTION = 1,
    WAKE_HEAT = 2,
    WAKE_REACTION = 4,
    WAKE_ALL = 7,
} Wake;

enum {
    MARK_AGED =
        3, // a wake bit moves this far up at the end of its tick, and is gone after the next
    MARK_VIEW = 0x40,
    MARK_HISTORY = 0x80,
    MARK_CHANGED = WAKE_ALL | MARK_VIEW | MARK_HISTORY,
    MARK_WARMED = WAKE_HEAT | MARK_VIEW | MARK_HISTORY, // only the heat changed
};

typedef struct {
    uint8_t *runs; // a byte of marks for each run
    uint8_t *rows; // at least the wake bits of each row's runs together
    int stride, height;
    void *storage;
} Marks;

// Cells from `from` up to `to`, both multiples of RUN; `to` may lie past the width.
typedef struct {
    int from, to;
} Span;

bool marks_init(Marks *marks, int width, int height);
void marks_free(Marks *marks);

// Notes a change to a cell inside the world. With only Wake bits it keeps the place awake, as a
// rule must when nothing but chance held it back.
static inline void marks_add(Marks *marks, int x, int y, uint8_t bits) {
    marks->runs[y * marks->stride + (int)((unsigned)x / RUN)] |= bits;
    marks->rows[y] |= bits;
}

// The spans of row y within REACH rows and one run of a mark for `wake` made in this tick or the
// last. Returns how many.
int marks_spans(const World *world, int y, Wake wake, Span spans[MAX_SPANS]);

bool marks_any_awake(const Marks *marks);
int marks_count_awake(const Marks *marks);
void marks_add_area(Marks *marks, Rect area, uint8_t bits);

// Ends a tick.
void marks_age(Marks *marks);
