// A hold is a chamber of a closed body, as it lies on the grid while bodies are moved. Nothing goes
// into one or out of it but what was in it before.
#pragma once

#include "core/bodies/grid.h"

enum { NO_HOLD = 0, MAX_HOLDS = UINT16_MAX };

typedef struct Hold {
    int body;
    bool is_hub; // the hole that a hinge fills, which is not kept
    int room;    // its cells that no solid has

    // What it must have room for. Liquid spreads into whatever room it is given, so it counts by
    // its amount.
    Kind liquid;
    int amount;
    int others; // cells of other matter, and of bodies

    int searched; // by raster.c, of the cells of all its body's holds

    // Working state of cargo.c.
    int cells;                   // of cargo
    int lowest;                  // none of Bodies.hold_cells before this is vacant
    struct CargoCell *part_full; // of its liquid
} Hold;

typedef struct HoldCell {
    Point at;
    int hold;
} HoldCell;

static inline Hold *hold_of(const World *world, int number) {
    ASSERT(number > NO_HOLD && number <= world->bodies->holds.count);
    return &world->bodies->holds.items[number - 1];
}

static inline int hold_need(const Hold *hold) {
    return hold->others + div_up(hold->amount, AMOUNT_FULL);
}

// The place must be in the world.
static inline uint16_t *hold_slot(const World *world, Point at) {
    return owner_slot(world, at) + (ptrdiff_t)world->width * world->height;
}

static inline int hold_at(const World *world, Point at) {
    return world->bodies->holds.count && in_world(world, at) ? *hold_slot(world, at) : NO_HOLD;
}

// The hold of one of a body's chambers.
static inline int hold_in(const Body *body, int chamber) {
    return body->cargo.first_hold + chamber - 1;
}

#define EACH_HOLD_CELL(world, body, cell)                                                          \
    for (int cell##_index = (body)->cargo.cells.first; cell##_index < (body)->cargo.cells.end;     \
         cell##_index++)                                                                           \
        for (HoldCell * (cell) = &(world)->bodies->hold_cells.items[cell##_index]; cell;           \
             (cell) = NULL)
