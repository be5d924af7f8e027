// Fixed-point geometry. Products round toward zero, so that no side is favoured.
#pragma once

#include "core/scree.h"

#include <stdbool.h>
#include <stdlib.h>

typedef int64_t Fixed;

// Lengths are in cells and angles in radians.
enum { FRACTION_BITS = 20, ONE = 1 << FRACTION_BITS, HALF = ONE / 2 };
enum { QUARTER_TURN = 1647099, FULL_TURN = 4 * QUARTER_TURN };

typedef struct {
    Fixed x, y;
} Vec;

static inline Fixed fixed_mul(Fixed a, Fixed b) {
    return a * b / ONE;
}

static inline Fixed fixed_div(Fixed a, Fixed b) {
    return a * ONE / b;
}

static inline Fixed clamp_abs(Fixed value, Fixed limit) {
    return min_int64(max_int64(value, -limit), limit);
}

// What `clamp_abs` cuts off.
static inline Fixed dead_zone(Fixed value, Fixed limit) {
    return value - clamp_abs(value, limit);
}

static inline Fixed to_fixed(int whole) {
    return (Fixed)whole * ONE;
}

static inline int fixed_floor(Fixed value) {
    return (int)(value >> FRACTION_BITS);
}

static inline Vec vec_add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec vec_scale(Vec v, Fixed factor) {
    return (Vec){fixed_mul(v.x, factor), fixed_mul(v.y, factor)};
}

static inline Vec vec_clamp_abs(Vec v, Fixed limit) {
    return (Vec){clamp_abs(v.x, limit), clamp_abs(v.y, limit)};
}

static inline Fixed vec_dot(Vec a, Vec b) {
    return (a.x * b.x + a.y * b.y) / ONE;
}

static inline Fixed vec_cross(Vec a, Vec b) {
    return (a.x * b.y - a.y * b.x) / ONE;
}

static inline Vec vec_perp(Vec v) {
    return (Vec){-v.y, v.x};
}

static inline Fixed vec_length(Vec v) {
    return square_root((uint64_t)(v.x * v.x + v.y * v.y));
}

// The larger of the two distances along the axes.
static inline Fixed vec_max_abs(Vec v) {
    return max_int64(llabs(v.x), llabs(v.y));
}

// `rotation` is a cosine and a sine.
static inline Vec vec_rotate(Vec v, Vec rotation) {
    return (Vec){vec_cross(v, (Vec){rotation.y, rotation.x}),
                 vec_dot(v, (Vec){rotation.y, rotation.x})};
}

static inline Vec vec_unrotate(Vec v, Vec rotation) {
    return vec_rotate(v, (Vec){rotation.x, -rotation.y});
}

static inline Vec vec_rotate_quarters(Vec v, int quarters) {
    if (quarters & 1) v = vec_perp(v);
    return quarters & 2 ? (Vec){-v.x, -v.y} : v;
}

static inline int nearest_quarter(Fixed angle) {
    return (int)((angle + sign_of(angle) * (QUARTER_TURN / 2)) / QUARTER_TURN);
}

// The shorter way round.
static inline Fixed angle_between(Fixed from, Fixed to) {
    const Fixed turn = (to - from) % FULL_TURN;
    return llabs(turn) > FULL_TURN / 2 ? turn - sign_of(turn) * (Fixed)FULL_TURN : turn;
}

static inline Vec rotation_of(Fixed angle) {
    if (!angle) return (Vec){ONE, 0};
    const int quarters = nearest_quarter(angle);
    const Fixed rest = angle - (Fixed)quarters * QUARTER_TURN, square = fixed_mul(rest, rest);
    Vec series = {ONE, ONE};
    for (int term = 8; term > 0; term -= 2) {
        series.x = ONE - fixed_mul(square, series.x) / (term * (term - 1));
        series.y = ONE - fixed_mul(square, series.y) / (term * (term + 1));
    }
    return vec_rotate_quarters((Vec){series.x, fixed_mul(rest, series.y)}, quarters);
}

static inline Point cell_of(Vec v) {
    return (Point){fixed_floor(v.x), fixed_floor(v.y)};
}

static inline Vec cell_centre(Point cell) {
    return (Vec){to_fixed(cell.x) + HALF, to_fixed(cell.y) + HALF};
}

static inline Point point_offset(Point cell, int dx, int dy) {
    return (Point){cell.x + dx, cell.y + dy};
}

static inline int manhattan_distance(Point a, Point b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline bool point_equal(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}
