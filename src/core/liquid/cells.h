// A column's cells: adding liquid at its top, and taking it away. What lies on it rides up and
// down.
#pragma once

#include "core/liquid/network.h"

// The highest cell of a column's own liquid; NULL if it has none.
static inline uint8_t *column_sample(const World *world, const Column *column) {
    uint8_t *cell = plane_row(world, PLANE_KIND, column->top - 1) + column->x;
    for (int y = column->top; y > column->bottom; y--, cell -= world->row_stride)
        if (*cell == column->kind) return cell;
    return NULL;
}

// How much of `wanted` a column really holds.
static inline int column_available(const World *world, const Column *column, int wanted) {
    const uint8_t *cell = plane_row(world, PLANE_KIND, column->top - 1) + column->x;
    int found = 0;
    for (int y = column->top; y > column->bottom && found < wanted; y--, cell -= world->row_stride)
        if (*cell == column->kind) found += cell_amount(world, cell);
    return min_int(found, wanted);
}

// Takes an amount that is available.
void column_take(World *world, Column *column, int amount);
// Adds liquid like that of the cell `source`. Returns how much there was room for.
int column_give(World *world, Column *column, const uint8_t *source, int amount);
// The same for the outlet at one end of a face. The liquid leaves with the face's speed.
int outlet_give(World *world, const Column *outlet, const FlowFace *face, const uint8_t *source,
                int amount);
