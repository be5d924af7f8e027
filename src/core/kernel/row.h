// The cells of a row as lanes, for the kernels that move them.
#pragma once

#include "core/kernel/lanes.h"
#include "core/motion/motion.h"

// A copy of the layout. The compiler can keep it in registers, which it cannot do with the
// world's own fields: any store of bytes might have changed those.
typedef struct {
    World *world;
    int y;
    uint8_t *cells;
    ptrdiff_t plane_stride, up;
    uint8_t *marks, *row_marks;
    ptrdiff_t marks_up;
    bool plain;
} Row;

static inline Row row_of(World *world, int y) {
    return (Row){
        .world = world,
        .y = y,
        .cells = plane_row(world, PLANE_KIND, y),
        .plane_stride = world->plane_stride,
        .up = world->row_stride,
        .marks = world->marks.runs + y * world->marks.stride,
        .row_marks = world->marks.rows + y,
        .marks_up = world->marks.stride,
        .plain = world->planes_in_use == PLAIN_PLANES,
    };
}

// Notes a change to these lanes of the vector at x, `dy` rows up.
static inline void mark_changed(Row row, int x, int dy, uint64_t lanes) {
    for (int first = 0; first < LANES; first += RUN)
        if ((uint32_t)(lanes >> first))
            mark_run(row.marks + dy * row.marks_up + (unsigned)(x + first) / RUN,
                     row.row_marks + dy, MARK_CHANGED);
}

// The same with no branch.
static inline void mark_branchless(Row row, int x, int dy, uint64_t lanes) {
    for (int first = 0; first < LANES; first += RUN) {
        const uint8_t changed = (uint8_t) - ((uint32_t)(lanes >> first) != 0);
        row.marks[dy * row.marks_up + (unsigned)(x + first) / RUN] |= changed & MARK_CHANGED;
        row.row_marks[dy] |= changed & WAKE_ALL;
    }
}

static inline Bytes lanes_at(Row row, Plane plane, int x, int dy) {
    return load(row.cells + dy * row.up + plane * row.plane_stride + x);
}

// The cells of one vector. Each plane is then a fixed way off, which makes for the fewest
// instructions.
typedef struct {
    uint8_t *cells;
    ptrdiff_t plane_stride;
} Vector;

static inline Vector vector_at(Row row, int x, int dy) {
    uint8_t *cells = row.cells + dy * row.up + x;
    __asm__("" : "+r"(cells)); // or the compiler takes the sum apart again
    return (Vector){cells, row.plane_stride};
}

static inline Bytes get_beside(Vector vector, Plane plane, int dx) {
    return load(vector.cells + plane * vector.plane_stride + dx);
}

static inline Bytes get(Vector vector, Plane plane) {
    return get_beside(vector, plane, 0);
}

static inline void put(Vector vector, Plane plane, Bytes lanes) {
    store(vector.cells + plane * vector.plane_stride, lanes);
}

// Rows are too short for the processor to see the pattern by itself.
static inline void prefetch_lanes(Row row, int x) {
    if (x % WIDEST_VECTOR) return;
    const Vector ahead = vector_at(row, x, 3);
#pragma GCC unroll 8
    for (int plane = 0; plane < PLAIN_PLANES; plane++)
        prefetch_to_write(ahead.cells + plane * row.plane_stride);
}

static inline void set_lanes_at(Row row, Plane plane, int x, int dy, Bytes lanes) {
    store(row.cells + dy * row.up + plane * row.plane_stride + x, lanes);
}

static inline void set_lanes(Row row, Plane plane, int x, Bytes lanes) {
    set_lanes_at(row, plane, x, 0, lanes);
}

static inline Mask in_phase(Bytes traits, uint8_t phase) {
    return (traits & TRAIT_PHASE) == phase;
}

// From `low` up to `end`. Only signed bytes can be compared in one step, so `low` is made the
// least.
static inline Mask in_range(Bytes lanes, int low, int end) {
    return (Speeds)(lanes + (uint8_t)(INT8_MIN - low)) < (int8_t)(INT8_MIN + end - low);
}

static inline Mask is_open(Bytes traits) {
    return traits <= TRAIT_LIQUID - 1;
}

static inline Mask is_loose(Bytes traits) {
    return in_range(traits, TRAIT_LIQUID, TRAIT_SOLID);
}

static inline Speeds all(int value) {
    return (Speeds){0} + (int8_t)value;
}

// Exchanges the masked lanes of some planes.
static inline void swap_planes(Vector a, Vector b, Mask mask, Plane from, Plane to) {
#pragma GCC unroll 8
    for (Plane plane = from; plane < to; plane++) {
        const Bytes in_a = get(a, plane), in_b = get(b, plane);
        const Bytes difference = (in_a ^ in_b) & (Bytes)mask;
        put(a, plane, in_a ^ difference);
        put(b, plane, in_b ^ difference);
    }
}

// Exchanges the masked cells with those `dy` rows up.
__attribute__((always_inline)) static inline void swap_lanes(Row row, int x, int dy, Mask mask) {
    const uint64_t lanes = lane_bits(mask);
    if (!lanes) return;
    const Vector here = vector_at(row, x, 0), there = vector_at(row, x, dy);
    swap_planes(here, there, mask, PLANE_KIND, PLAIN_PLANES);
    if (!row.plain) swap_planes(here, there, mask, PLAIN_PLANES, PLANE_COUNT);
    mark_changed(row, x, dy, lanes);
}

// Adds the masked lanes of the vector at x to the list, each with its lane of `values`.
static inline void collect_lanes(CellList *list, int x, Mask mask, Speeds values) {
    uint64_t lanes = lane_bits(mask);
    if (!lanes) return;
    int count = list->count;
    for (; lanes; lanes &= lanes - 1, count++) {
        const int lane = __builtin_ctzll(lanes);
        list->cells[count].x = (int16_t)(x + lane);
        list->cells[count].value = values[lane];
    }
    list->count = count;
}

// Whole vectors that cover what is awake in a row. Spans lie a run apart, so they do not overlap.
static inline int awake_within(const World *world, int y, Span within, Span spans[MAX_SPANS]) {
    const int count = marks_spans_within(&world->marks, y, WAKE_MOTION, within, spans);
    for (int i = 0; LANES > RUN && i < count; i++) spans[i] = span_in_vectors(spans[i]);
    return count;
}

static inline int awake_vectors(const World *world, int y, Span spans[MAX_SPANS]) {
    return awake_within(world, y, (Span){0, WORLD_MAX_SIDE}, spans);
}

// Moves whatever falls or sinks, and lists the liquid that has just landed hard.
// Returns false if it leaves nothing but air.
bool IN_KERNEL(fall)(World *world, int y, bool leftward, const Span *spans, int count,
                     CellList *landed);
// Moves the gas of one phase a row along `dy`, and sideways.
void IN_KERNEL(drift)(World *world, int y, const Span *spans, int count, int dy);
