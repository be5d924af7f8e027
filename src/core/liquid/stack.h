// Stacks of columns: making them, and working out what presses on each layer.
#pragma once

#include "core/liquid/network.h"

// Those that return a pointer give NULL if memory ran out.

// A stack with no cells or layers yet, which is in no list.
static inline ColumnStack *stack_new(Arena *arena, int x, int bottom) {
    ColumnStack *stack = arena_take(arena, sizeof *stack);
    if (stack)
        *stack = (ColumnStack){.x = (int16_t)x, .bottom = (int16_t)bottom, .top = (int16_t)bottom};
    return stack;
}

// An empty column, which is in no list. Field by field, since clearing the whole of it would take a
// tenth of a tick.
static inline Column *column_new(Arena *arena, ColumnStack *stack, int bottom, Kind kind) {
    Column *column = arena_take(arena, sizeof *column);
    if (!column) return NULL;
    column->stack = stack;
    column->above = column->outlets = column->under = column->joined = NULL;
    column->faces[SIDE_LEFT] = column->faces[SIDE_RIGHT] = NULL;
    column->pool = NULL;
    column->source = NULL;
    column->x = stack->x;
    column->bottom = column->top = (int16_t)bottom;
    column->kind = kind;
    column->outlet = column->vented = column->paired = column->rigid = column->crosses = false;
    column->linked = false;
    column->volume = column->pushed = column->impulse = column->change = 0;
    column->discharge[SIDE_LEFT] = column->discharge[SIDE_RIGHT] = 0;
    return column;
}

// The highest stack at x that starts at or below a row, if any. It is sought up from the cursor.
static inline ColumnStack *stack_peek_under(const Liquid *liquid, int x, int y) {
    ColumnStack *stack = liquid->cursors[x];
    if (!stack || stack->bottom > y) stack = liquid->lowest[x];
    if (!stack || stack->bottom > y) return NULL;
    while (stack->next && stack->next->bottom <= y) stack = stack->next;
    return stack;
}

// The same, and moves the cursor there. A lower row must then be sought from the floor.
static inline ColumnStack *stack_under(const Liquid *liquid, int x, int y) {
    return liquid->cursors[x] = stack_peek_under(liquid, x, y);
}

// A measured stack's column of a kind. If it has none, an empty one is put in at its place.
Column *stack_layer(NetworkPart *part, ColumnStack *stack, Kind kind);
// Where a column's liquid can leave into the open cell at (x, y).
Column *outlet_new(NetworkPart *part, Column *column, int x, int y);

// Finds the room above a stack, and the floor, volume, room and head of its columns.
void stack_measure(const World *world, ColumnStack *stack);

// The parts of that, which the usual stack can take with no call.

static inline bool stack_is_in_open(const World *world, const ColumnStack *stack) {
    const uint8_t *above = plane_row(world, PLANE_KIND, stack->top) + stack->x;
    return stack->top + 2 <= world->height && !(above[0] | above[world->row_stride]);
}

// Returns the row above the air that shows it.
static inline int stack_open(ColumnStack *stack) {
    stack->air = stack->ceiling = OPEN_SKY;
    stack->vented = true;
    stack->under_gas = false;
    return stack->top + 2;
}

static inline void column_measure(const World *world, Column *column, int top) {
    const uint8_t *cell = plane_row(world, PLANE_KIND, top - 1) + column->x;
    int volume = (top - column->bottom) * AMOUNT_FULL;
    if (volume && *cell == column->kind) volume -= AMOUNT_FULL - cell_amount(world, cell);
    column->top = (int16_t)top;
    column->volume = volume;
}

// With nothing pressing on it.
static inline void column_place(Column *column, int floor) {
    column->floor = floor;
    column->head = floor + column->volume;
    column->room =
        (column->top - column->bottom + column->stack->air) * AMOUNT_FULL - column->volume;
    column->vented |= column->stack->vented;
}

// Is the row closed by solids on both sides of x, not far apart?
bool is_between_solids(const World *world, int x, int y);
