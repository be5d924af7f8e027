// Which runs of cells have changed. Recent marks let the rest of a world sleep, and a count of
// each run's changes lets readers outside the core skip what they have seen.
#pragma once

#include "core/assert.h"
#include "core/scree.h"

enum {
    RUN = CHANGE_WIDTH,                 // cells of a row that share their marks
    REACH = 2,                          // rows above and below a mark that it wakes
    HALO_ROWS = SPEED_MAX / SPEED_UNIT, // below and above the world, where cells cross an open edge
    MAX_SPANS = WORLD_MAX_SIDE / RUN / 2 + 1,
    // The marks of runs one above another lie together, so that threads that work side by side
    // share no cache line. An odd number of lines parts each such column from the next.
    MARK_COLUMN = WORLD_MAX_SIDE + 64,
};

typedef enum {
    WAKE_MOTION = 1,
    WAKE_HEAT = 2,
    WAKE_REACTION = 4,
    WAKE_ALL = 7,
} Wake;

enum {
    // A wake bit moves this far up at the end of its tick, and is gone after the next.
    MARK_AGED = 3,
    MARK_COUNTED = 0x80, // stays until a reader adds it to the run's count of changes
    MARK_CHANGED = WAKE_ALL | MARK_COUNTED,
    MARK_WARMED = WAKE_HEAT | MARK_COUNTED, // only the heat changed
};

// Readers hold a reference, so its address is never that of a later world's counts.
typedef struct ChangeCounts {
    int references;
    uint32_t of[]; // each run, column by column
} ChangeCounts;

typedef struct {
    uint8_t *runs; // a byte of marks for each run
    uint8_t *rows; // the marks of each row's runs together
    ChangeCounts *counts;
    int columns, height;
    bool wraps;
    void *storage;
} Marks;

// Room for the `rows` of any world.
typedef struct {
    uint8_t bytes[MARK_COLUMN];
} MarkRows;

// Cells from `from` up to `to`, both multiples of RUN; `to` may lie past the width.
typedef struct {
    int from, to;
} Span;

bool marks_init(Marks *marks, int width, int height);
void marks_free(Marks *marks);
void change_counts_release(ChangeCounts *counts);

// From the marks of a row's first run to those of the run that holds x.
static inline size_t mark_offset(int x) {
    return (size_t)((unsigned)x / RUN) * MARK_COLUMN;
}

static inline uint8_t *marks_at(const Marks *marks, int x, int y) {
    return marks->runs + mark_offset(x) + y;
}

// With every wake bit set, the aged ones no longer matter, which saves reading them.
static inline void mark_run(uint8_t *run, uint8_t *row, uint8_t bits) {
    *run = bits == MARK_CHANGED ? bits : *run | bits;
    *row = bits == MARK_CHANGED ? WAKE_ALL : *row | (bits & WAKE_ALL);
}

// Notes a change to a cell inside the world. With only Wake bits it keeps the place awake, as a
// rule must when nothing but chance held it back.
static inline void marks_add(Marks *marks, int x, int y, uint8_t bits) {
    ASSERT(x >= 0 && x < round_up(marks->columns, 2) * RUN);
    ASSERT(y >= -HALO_ROWS && y < marks->height + HALO_ROWS);
    mark_run(marks_at(marks, x, y), marks->rows + y, bits);
}

enum { MAX_SCANNED_ROWS = sizeof(uint64_t) - 2 * REACH };

// The same as marks_spans_of_rows, without its quick test for rows that sleep.
int marks_scan(const Marks *marks, int y, int rows, Wake wake, Span within, Span spans[MAX_SPANS]);

// The spans in which any of so many rows, from y up, is within REACH rows and one run of a mark for
// `wake` made in this tick or the last. Returns how many.
static inline int marks_spans_of_rows(const Marks *marks, int y, int rows, Wake wake, Span within,
                                      Span spans[MAX_SPANS]) {
    // Byte by byte, since a wider load would wait for a mark that has just been stored.
    const uint8_t *row = marks->rows + y;
    uint8_t near = 0;
#pragma GCC unroll 8
    for (int dy = -REACH; dy < rows + REACH; dy++) near |= row[dy];
    return near & (wake | wake << MARK_AGED) ? marks_scan(marks, y, rows, wake, within, spans) : 0;
}

// The same for one row.
static inline int marks_spans_within(const Marks *marks, int y, Wake wake, Span within,
                                     Span spans[MAX_SPANS]) {
    return marks_spans_of_rows(marks, y, 1, wake, within, spans);
}

// The same for a whole row.
static inline int marks_spans(const Marks *marks, int y, Wake wake, Span spans[MAX_SPANS]) {
    return marks_spans_within(marks, y, wake, (Span){0, WORLD_MAX_SIDE}, spans);
}

bool marks_any_awake(const Marks *marks);
// Stops soon after it has counted `enough`.
int marks_count_awake(const Marks *marks, int enough);
void marks_add_area(Marks *marks, Rect area, uint8_t bits);

// The same marks, but with `rows` of their own, so that another thread can add to them.
Marks marks_share(const Marks *marks, MarkRows *rows);
void marks_merge(Marks *into, const Marks *shared);

// Makes the last tick's marks for `wake` again in this one.
void marks_renew(Marks *marks, Wake wake);
// Ends a tick.
void marks_age(Marks *marks);
