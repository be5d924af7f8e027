// How loose matter moves. The kernel does in lanes what most cells do, which is to fall, sink or
// drift, and lists the few that need one of the rules here.
#pragma once

#include "core/cell.h"
#include "core/motion/dither.h"
#include "core/strips.h"

// The smallest vertical speeds are states, and move nothing.
enum {
    VY_LIFTED = 1,   // pushed aside or held in this tick: it stays, so a bubble rises a cell a tick
    VY_SINKING = -1, // sinks through a liquid or lies on what does; of a gas, is free to drift
    VY_FIRST_FALL = -4,
    HARD_LANDING = 20,
};

enum { SALT_ROW = 0x4d00, SALT_SLIDE, SALT_IMPACT, SALT_DRIFT };

// Cells of one row, from left to right, each with a value that its rule needs.
typedef struct {
    int count;
    struct {
        int16_t x;
        int8_t value;
    } cells[WORLD_MAX_SIDE];
} CellList;

typedef struct {
    int16_t x, y;
    int8_t side, speed;
    Kind kind;
} Slide;

// A cell in flight that waits for the strip that it is about to enter.
typedef struct {
    int16_t x, y;
    int8_t vx;
} Crossing;

// What a sweep of one strip leaves for later in the tick.
typedef struct {
    Strip strip;
    LIST(Slide) slides;
    LIST(Crossing) crossings;
    int rising_count;
    int16_t rising[WORLD_MAX_SIDE]; // rows with cells on their way up, from the lowest
} StripMotion;

typedef struct MotionState {
    int count;
    StripMotion strips[];
} MotionState;

// All grains in a row use one random number. Both flanks of a pile then slide together, so each
// pour is even, and not only the average of many.
static inline uint32_t row_random(const World *world, int y, uint32_t salt) {
    return world_random(world, 0, y, salt);
}

// Which side goes first in a row, in this tick.
static inline int first_side(const World *world, int y) {
    return row_random(world, y, SALT_ROW) & 1 ? 1 : -1;
}

// The side that is open. Where neither is better, neighbours go opposite ways.
static inline int pick_side(const World *world, int x, int y, bool left, bool right) {
    if (left != right) return right ? 1 : -1;
    return (x + y) & 1 ? first_side(world, -1) : -first_side(world, -1);
}

// Neither in flight nor falling freely.
static inline bool cell_is_settled(const World *world, const uint8_t *cell) {
    const int vx = cell_vx(world, cell), vy = cell_vy(world, cell);
    return (vx == 0) & (vy >= VY_SINKING) & (vy <= VY_LIFTED);
}

// What gas loses of its sideways speed in this tick.
static inline int glide_slowing(const World *world) {
    return (int)(world->tick & 1);
}

// A liquid thinner than this does not spread over dry ground.
static inline int thinnest_puddle(int friction) {
    return AMOUNT_FULL / 16 << friction;
}

// Each takes settled cells.
void liquid_pour(World *world, int y, const CellList *list);
void slides_choose(World *world, StripMotion *motion, int y, const CellList *list);
// Takes liquid that has just landed, with the speed that it had.
void impact_splash(World *world, int y, const CellList *list);
// Takes grains that fall along the face of a pile, with the side that is away from it.
void impact_deflect(World *world, Strip strip, int y, const CellList *list);
// Takes cells with sideways or upward speed, with their vx.
void ballistic_move(World *world, StripMotion *motion, int y, const CellList *list);
void ballistic_move_one(World *world, StripMotion *motion, int x, int y);
// Moves those that waited.
void ballistic_cross(World *world, StripMotion *motion);

// Powder waits to slide until every row has fallen. Otherwise the lowest grain would set the whole
// face of a cliff falling, and none above it would get to slide.
void slides_apply(World *world, StripMotion *motion);

// A cell that gives up all its liquid turns to air.
static inline void cell_take_liquid(const World *world, uint8_t *cell, int amount) {
    const ptrdiff_t stride = world->plane_stride;
    const int planes = world->planes_in_use, left = cell_amount(world, cell) - amount;
    cell[PLANE_AMOUNT_LOW * stride] = (uint8_t)left;
    cell[PLANE_AMOUNT_HIGH * stride] = (uint8_t)(left >> 8);
    if (left) return;
    cell[PLANE_KIND * stride] = cell[PLANE_TRAITS * stride] = 0;
    cell[PLANE_VX * stride] = cell[PLANE_VY * stride] = 0;
    for (int plane = PLAIN_PLANES; plane < planes; plane++) cell[plane * stride] = 0;
}

// Adds liquid like that of `source`, but still and with no foam, to air or to more of the same.
static inline void cell_add_liquid(const World *world, uint8_t *cell, const uint8_t *source,
                                   int amount) {
    const ptrdiff_t stride = world->plane_stride;
    const int planes = world->planes_in_use;
    int total = amount;
    if (*cell == KIND_AIR) {
        const uint8_t traits = source[PLANE_TRAITS * stride];
        *cell = *source;
        cell[PLANE_TRAITS * stride] =
            (traits & TRAIT_SHADE) == SHADE_FOAM ? traits & ~TRAIT_SHADE : traits;
        for (int plane = PLAIN_PLANES; plane < planes; plane++)
            cell[plane * stride] = source[plane * stride];
    } else {
        total += cell_amount(world, cell);
        if (planes > PLAIN_PLANES) {
            const int heat = (int16_t)cell_word(world, cell, PLANE_HEAT_LOW);
            const int gap = (int16_t)cell_word(world, source, PLANE_HEAT_LOW) - heat;
            cell_set_word(world, cell, PLANE_HEAT_LOW, heat + gap * amount / total);
        }
    }
    cell[PLANE_AMOUNT_LOW * stride] = (uint8_t)total;
    cell[PLANE_AMOUNT_HIGH * stride] = (uint8_t)(total >> 8);
}

// The same by place, and with a mark. What is given past an open edge is lost.
void liquid_take(World *world, int x, int y, int amount);
void liquid_give(World *world, int x, int y, const uint8_t *source, int amount);
