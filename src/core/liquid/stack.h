// Stacks of columns: making them, and working out what presses on each layer.
#pragma once

#include "core/liquid/network.h"

// Those that return a pointer give NULL if memory ran out.

// A stack with no cells or layers yet, which is in no list.
static inline ColumnStack *stack_new(Liquid *liquid, int x, int bottom) {
    ColumnStack *stack = arena_take(&liquid->arena, sizeof *stack);
    if (stack)
        *stack = (ColumnStack){.x = (int16_t)x, .bottom = (int16_t)bottom, .top = (int16_t)bottom};
    return stack;
}

// An empty column, which is in no list.
Column *column_new(Liquid *liquid, ColumnStack *stack, int bottom, Kind kind);
// A measured stack's column of a kind. If it has none, an empty one is put in at its place.
Column *stack_layer(World *world, ColumnStack *stack, Kind kind);
// Where a column's liquid can leave into the open cell at (x, y).
Column *outlet_new(World *world, Column *column, int x, int y);

// Finds the room above a stack, and the floor, volume, room and head of its columns.
void stack_measure(const World *world, ColumnStack *stack);

// Is the row closed by solids on both sides of x, not far apart?
bool is_between_solids(const World *world, int x, int y);
