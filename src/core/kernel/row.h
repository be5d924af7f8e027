// The cells of a row as lanes, for the kernels that move them.
#pragma once

#include "core/kernel/lane_list.h"
#include "core/motion/motion.h"

// A copy of the layout. The compiler can keep it in registers, which it cannot do with the
// world's own fields: any store of bytes might have changed those.
typedef struct {
    World *world;
    int y;
    uint8_t *cells;
    ptrdiff_t plane_stride, up;
    uint8_t *marks, *row_marks;
    bool plain;
} Row;

static inline Row row_of(World *world, int y) {
    return (Row){
        .world = world,
        .y = y,
        .cells = plane_row(world, PLANE_KIND, y),
        .plane_stride = world->plane_stride,
        .up = world->row_stride,
        .marks = marks_at(&world->marks, 0, y),
        .row_marks = world->marks.rows + y,
        .plain = world->planes_in_use == PLAIN_PLANES,
    };
}

static inline uint8_t bits_if(bool condition, uint8_t bits) {
    return bits & (uint8_t)-condition;
}

// Marks the runs that hold these lanes of the vector at x, `dy` rows up, but not their row.
static inline void mark_runs(Row row, int x, int dy, uint64_t lanes, uint8_t bits) {
    uint8_t *runs = row.marks + mark_offset(x) + dy;
    for (int first = 0; first < LANES; first += RUN)
        runs[mark_offset(first)] |= bits_if((uint32_t)(lanes >> first), bits);
}

// Notes a change to them. Which runs of a wide vector have one is too hard to predict.
static inline void mark_changed(Row row, int x, int dy, uint64_t lanes) {
    if (!lanes) return;
    if (LANES > RUN)
        mark_runs(row, x, dy, lanes, MARK_CHANGED);
    else
        (row.marks + dy)[mark_offset(x)] = MARK_CHANGED;
    row.row_marks[dy] = WAKE_ALL;
}

// Any marks, with no branch.
static inline void mark_lanes_branchless(Row row, int x, int dy, uint64_t lanes, uint8_t bits) {
    mark_runs(row, x, dy, lanes, bits);
    row.row_marks[dy] |= bits_if(lanes, bits & WAKE_ALL);
}

static inline void mark_branchless(Row row, int x, int dy, uint64_t lanes) {
    mark_lanes_branchless(row, x, dy, lanes, MARK_CHANGED);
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
    return (traits & all_bytes(TRAIT_PHASE)) == all_bytes(phase);
}

static inline Mask is_open(Bytes traits) {
    return min_lanes(traits, all_bytes(TRAIT_LIQUID - 1)) == traits;
}

static inline Mask is_loose(Bytes traits) {
    return in_range(traits, TRAIT_LIQUID, TRAIT_SOLID);
}

// Neither in flight nor falling freely, unless it has sideways speed.
static inline Mask is_level(Vector vector) {
    return in_range(get(vector, PLANE_VY), VY_SINKING, VY_LIFTED + 1);
}

static inline uint8_t phase_drifting(int dy) {
    return dy > 0 ? TRAIT_LIGHT_GAS : TRAIT_HEAVY_GAS;
}

// Takes gas.
static inline Mask is_still_or_drifting(Vector vector) {
    return in_range(get(vector, PLANE_VY), VY_SINKING, 1);
}

// Exchanges the masked lanes of some planes.
static inline void swap_planes(Vector a, Vector b, Mask mask, Plane from, Plane to) {
    ptrdiff_t at = from * a.plane_stride;
#pragma GCC unroll 16
    for (Plane plane = from; plane < to; plane++, at += a.plane_stride) {
        __asm__("" : "+r"(at)); // or the compiler keeps each plane's offset, on the stack
        const Mask in_a = (Mask)load(a.cells + at), in_b = (Mask)load(b.cells + at);
        store(a.cells + at, (Bytes)choose(mask, in_b, in_a));
        store(b.cells + at, (Bytes)choose(mask, in_a, in_b));
    }
}

// Empties a list of lanes into one of cells, each with its byte of a row of values.
static inline void list_cells(LaneList *lanes, const uint8_t *values, CellList *cells) {
    int count = 0;
    for (int done = 0; done < lanes->count; count++) {
        const int x = lane_list_take(lanes, &done);
        cells->cells[count].x = (int16_t)x;
        cells->cells[count].value = (int8_t)values[x];
    }
    cells->count = count;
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

#define EACH_AWAKE(spans, count, x)                                                                \
    for (const Span *span = (spans); span < (spans) + (count); span++)                             \
        for (int(x) = span->from, end = span->to; (x) < end; (x) += LANES)

// What is awake for motion, found for a few rows at a time. Waking too much is harmless, and
// nothing that moves in those rows gets as far as the run that is woken beside each mark.
enum { AWAKE_ROWS = MAX_SCANNED_ROWS };

typedef struct {
    Span spans[MAX_SPANS]; // whole vectors; they lie a run apart, so they do not overlap
    int count;
    int lowest; // of the rows
} AwakeSpans;

static inline void awake_init(AwakeSpans *awake) {
    awake->count = 0;
    awake->lowest = -1;
}

// Returns how many spans there are.
static inline int find_awake(const World *world, int y, Strip strip, AwakeSpans *awake) {
    const int lowest = y & -AWAKE_ROWS;
    if (lowest == awake->lowest) return awake->count;
    awake->lowest = lowest;
    awake->count = marks_spans_of_rows(&world->marks, lowest, AWAKE_ROWS, WAKE_MOTION, strip.span,
                                       awake->spans);
    for (int i = 0; LANES > RUN && i < awake->count; i++)
        awake->spans[i] = span_in_vectors(awake->spans[i]);
    return awake->count;
}

// Moves whatever falls or sinks. Lists the liquid that has just landed hard, and the vectors in
// which it may have left liquid or powder.
void IN_KERNEL(fall)(World *world, int y, bool leftward, const Span *spans, int count,
                     CellList *landed, LaneList *loose);
// Moves gas that glides, slows what rises, and lists what is blown down. Returns whether any is on
// its way up.
bool IN_KERNEL(glide)(World *world, StripMotion *motion, int y, const Span *spans, int count,
                      CellList *falling);
// Gas that has stopped, with a way open to one side and then along `dy`, sets off toward it.
void IN_KERNEL(start_gliding)(World *world, int y, const Span *spans, int count, int dy,
                              uint32_t key);
// Moves the gas of one phase a row along `dy`, and sideways.
void IN_KERNEL(drift)(World *world, int y, const Span *spans, int count, int dy);
