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

static inline Fixed times(Fixed a, Fixed b) {
    return a * b / ONE;
}

static inline Fixed over(Fixed a, Fixed b) {
    return a * ONE / b;
}

static inline Fixed fixed_min(Fixed a, Fixed b) {
    return a < b ? a : b;
}

static inline Fixed fixed_max(Fixed a, Fixed b) {
    return a > b ? a : b;
}

static inline Fixed within(Fixed value, Fixed limit) {
    return fixed_min(fixed_max(value, -limit), limit);
}

// What `within` cuts off.
static inline Fixed beyond(Fixed value, Fixed limit) {
    return value - within(value, limit);
}

static inline Fixed fixed_of(int whole) {
    return (Fixed)whole * ONE;
}

static inline int floor_of(Fixed value) {
    return (int)(value >> FRACTION_BITS);
}

static inline Vec plus(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec minus(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec scaled(Vec v, Fixed factor) {
    return (Vec){times(v.x, factor), times(v.y, factor)};
}

static inline Fixed dot(Vec a, Vec b) {
    return (a.x * b.x + a.y * b.y) / ONE;
}

static inline Fixed cross(Vec a, Vec b) {
    return (a.x * b.y - a.y * b.x) / ONE;
}

static inline Vec left_of(Vec v) {
    return (Vec){-v.y, v.x};
}

static inline Fixed length_of(Vec v) {
    return square_root((uint64_t)(v.x * v.x + v.y * v.y));
}

// The larger of the two distances along the axes.
static inline Fixed extent_of(Vec v) {
    return fixed_max(llabs(v.x), llabs(v.y));
}

// `turn` is a cosine and a sine.
static inline Vec turned(Vec v, Vec turn) {
    return (Vec){cross(v, (Vec){turn.y, turn.x}), dot(v, (Vec){turn.y, turn.x})};
}

static inline Vec turned_back(Vec v, Vec turn) {
    return turned(v, (Vec){turn.x, -turn.y});
}

static inline Vec quarter_turned(Vec v, int quarters) {
    if (quarters & 1) v = left_of(v);
    return quarters & 2 ? (Vec){-v.x, -v.y} : v;
}

static inline int nearest_quarter(Fixed angle) {
    return (int)((angle + sign_of(angle) * (QUARTER_TURN / 2)) / QUARTER_TURN);
}

static inline Vec turn_of(Fixed angle) {
    const int quarters = nearest_quarter(angle);
    const Fixed rest = angle - (Fixed)quarters * QUARTER_TURN, square = times(rest, rest);
    Vec series = {ONE, ONE};
    for (int term = 8; term > 0; term -= 2) {
        series.x = ONE - times(square, series.x) / (term * (term - 1));
        series.y = ONE - times(square, series.y) / (term * (term + 1));
    }
    return quarter_turned((Vec){series.x, times(rest, series.y)}, quarters);
}

static inline Point cell_of(Vec v) {
    return (Point){floor_of(v.x), floor_of(v.y)};
}

static inline Vec middle_of(Point cell) {
    return (Vec){fixed_of(cell.x) + HALF, fixed_of(cell.y) + HALF};
}

static inline Point offset(Point cell, int dx, int dy) {
    return (Point){cell.x + dx, cell.y + dy};
}

static inline int steps_between(Point a, Point b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline bool same_cell(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}
