// Cells with sideways or upward speed follow their line, one step along one axis at a time.
#include "core/motion/motion.h"

#include <stdlib.h>

// One axis of a path.
typedef struct {
    int at, speed, side, steps, left;
} PathAxis;

static PathAxis axis_from(int at, int speed, int dither) {
    const int steps = (abs(speed) + dither) / SPEED_UNIT;
    return (PathAxis){at, speed, speed < 0 ? -1 : 1, steps, steps};
}

// Walks as far as the way is clear. What cannot go on along one axis still may along the other.
static void walk(const World *world, bool is_gas, PathAxis *x, PathAxis *y) {
    const int clear = is_gas ? TRAIT_LIGHT_GAS : TRAIT_LIQUID; // traits below this are no obstacle
    for (;;) {
        const bool along_x = x->left && cell_byte(world, cell_at(world, x->at + x->side, y->at),
                                                  PLANE_TRAITS) < clear;
        const bool along_y = y->left && cell_byte(world, cell_at(world, x->at, y->at + y->side),
                                                  PLANE_TRAITS) < clear;
        if (along_x && (!along_y || x->left * y->steps >= y->left * x->steps))
            x->at += x->side, x->left--;
        else if (along_y)
            y->at += y->side, y->left--;
        else
            return;
    }
}

static int slowed(int speed, int by) {
    return speed - clamp_int(speed, -by, by);
}

static void move_cell(World *world, int from_x, int from_y) {
    uint8_t *cell = cell_at(world, from_x, from_y);
    if (*cell == KIND_AIR) return;
    const uint8_t *below = cell - world->row_stride;
    const bool is_gas = cell_is_open(world, cell);
    const int vy = cell_vy(world, cell);
    const bool level = vy >= VY_SINKING && vy <= VY_LIFTED;
    PathAxis x = axis_from(from_x, cell_vx(world, cell), dither_x(world));
    PathAxis y = axis_from(from_y, vy, level ? 0 : dither_y(world));
    walk(world, is_gas, &x, &y);

    // An obstacle takes the speed of what hits it, unless it is going the same way.
    if (x.left && cell_vx(world, cell_at(world, x.at + x.side, y.at)) * x.side <= 0) x.speed = 0;
    if (y.left && (vy > 0 || is_gas)) {
        const int ahead = cell_vy(world, cell_at(world, x.at, y.at + y.side));
        if (ahead * y.side <= VY_LIFTED) y.speed = is_gas ? 0 : min_int(ahead, 0);
    }
    if (is_gas) {
        x.speed = slowed(x.speed, glide_slowing(world));
        y.speed += y.speed < VY_SINKING;
    } else if (level && !cell_is_open(world, below) && !cell_vx(world, below)) {
        const bool is_powder = cell_phase(world, cell) == TRAIT_POWDER;
        x.speed = slowed(x.speed, 1 + is_powder + 2 * cell_friction(world, cell));
    }
    cell_set_byte(world, cell, PLANE_VX, x.speed);
    cell_set_byte(world, cell, PLANE_VY, y.speed);
    if (x.at == from_x && y.at == from_y)
        cell_changed(world, from_x, from_y);
    else
        world_swap(world, from_x, from_y, x.at, y.at);
}

// The leading cell goes first: a spray then keeps together, and no cell is met twice. For the same
// reasons, one that is bound for a strip still to be swept waits, with those close behind it.
static void move_toward(World *world, StripMotion *motion, int y, const CellList *list, int side) {
    const Span span = motion->strip.span;
    int barrier = side < 0 ? span.from - 1 : min_int(span.to, world->width);
    bool waits = motion->strip.leads && is_inside(world, wrap_x(world, barrier), y);
    for (int i = 0; i < list->count; i++) {
        const int pick = side < 0 ? i : list->count - 1 - i;
        const int x = list->cells[pick].x, vx = list->cells[pick].value;
        if (waits && (barrier - x) * side <= axis_from(x, vx, dither_x(world)).steps) {
            barrier = x;
            world->out_of_memory |=
                !LIST_ADD(motion->crossings, (Crossing){(int16_t)x, (int16_t)y, (int8_t)vx});
        } else {
            move_cell(world, x, y);
        }
    }
}

// What goes straight up or down goes with the first side.
void ballistic_move(World *world, StripMotion *motion, int y, const CellList *list) {
    const int side = first_side(world, y);
    CellList first, second;
    int firsts = 0;
    for (int i = 0; i < list->count; i++) {
        first.cells[firsts] = second.cells[i - firsts] = list->cells[i];
        firsts += list->cells[i].value * side >= 0;
    }
    first.count = firsts;
    second.count = list->count - firsts;
    move_toward(world, motion, y, &first, side);
    move_toward(world, motion, y, &second, -side);
}

void ballistic_move_one(World *world, StripMotion *motion, int x, int y) {
    CellList list;
    list.count = 1;
    list.cells[0].x = (int16_t)x;
    list.cells[0].value = (int8_t)cell_vx(world, cell_at(world, x, y));
    ballistic_move(world, motion, y, &list);
}

// One that has been pushed aside meanwhile loses its turn.
void ballistic_cross(World *world, StripMotion *motion) {
    for (int i = 0; i < motion->crossings.count; i++) {
        const Crossing cell = motion->crossings.items[i];
        if (cell_vx(world, cell_at(world, cell.x, cell.y)) == cell.vx)
            move_cell(world, cell.x, cell.y);
    }
    motion->crossings.count = 0;
}
