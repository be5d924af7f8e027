// The quick way to find a face, for the plain pairs of columns that most of a pool is made of.
#pragma once

#include "core/liquid/stack.h"

// Is all the ground under a stack firm, down to a row? Some rows are taken at once, as a loop over
// each would end where it could not be predicted to.
static inline bool stands_firm(const World *world, const ColumnStack *stack, int lowest) {
    enum { ROWS = 4 };
    const uint8_t *traits = plane_row(world, PLANE_TRAITS, 0) + stack->x;
    int least = TRAIT_SOLID, y = stack->bottom;
    do {
#pragma GCC unroll 4
        for (int depth = 1; depth <= ROWS; depth++)
            least = min_int(least, traits[max_int(y - depth, lowest) * world->row_stride]);
    } while ((y -= ROWS) > lowest);
    return (least >= TRAIT_POWDER) | (stack->bottom == lowest);
}

// Is there only air over a stack, up to a row?
static inline bool is_clear_up_to(const World *world, const ColumnStack *stack, int end) {
    if ((stack->top == end) | ((end - stack->top <= 2) & (stack->air == OPEN_SKY))) return true;
    for (int y = stack->top; y < end; y++)
        if (plane_row(world, PLANE_KIND, y)[stack->x] != KIND_AIR) return false;
    return true;
}

// The usual case: two columns that are alone in their stacks and in the open stand side by side, so
// each has just one gap on that side. Returns the right one, or NULL. It has few branches, since on
// a rough bed none of them could be predicted.
static inline Column *find_partner(const World *world, const Column *left) {
    const ColumnStack *stack = left->stack;
    if (left->x + 1 == world->width || stack->layer != left || left->above) return NULL;
    ColumnStack *beside = stack_peek_under(world->liquid, left->x + 1, left->top - 1);
    Column *right = beside ? beside->layer : NULL;
    if (!right || right->above || right->kind != left->kind || !right->volume) return NULL;
    const ColumnStack *lower = stack->top < beside->top ? stack : beside;
    if (beside->top <= stack->bottom ||
        !is_clear_up_to(world, lower, max_int(stack->top, beside->top)))
        return NULL;
    const ColumnStack *raised = stack->bottom > beside->bottom ? stack : beside;
    const int lowest = min_int(stack->bottom, beside->bottom);
    if (!stands_firm(world, raised, lowest)) return NULL;
    world->liquid->cursors[right->x] = beside;
    return right;
}
