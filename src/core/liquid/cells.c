#include "core/liquid/cells.h"

#include "core/gas/gas.h"

// Brings air down to a cell from not far above, and lifts what is between. False if there is none.
static bool make_air_at(World *world, int x, int y) {
    const int end = min_int(y + MAX_COVER, world->height);
    int air = y;
    for (; air < end && kind_at(world, x, air) != KIND_AIR; air++) {
        const uint8_t *cell = cell_at(world, x, air);
        if (cell_phase(world, cell) == TRAIT_SOLID || cell_is_pooled(world, cell)) return false;
    }
    if (air >= end) return false;
    for (; air > y; air--) world_swap(world, x, air, x, air - 1);
    return true;
}

// Moves the air above these layers to below them. Only the top and bottom cell of each need move.
static void raise_layers(World *world, Column *lowest) {
    for (const Column *done = NULL; done != lowest;) {
        Column *layer = lowest;
        while (layer->above != done) layer = layer->above;
        const int x = layer->x;
        if (layer->top > layer->bottom) world_swap(world, x, layer->top, x, layer->top - 1);
        if (layer->top > layer->bottom + 1) world_swap(world, x, layer->top - 1, x, layer->bottom);
        layer->bottom++;
        layer->top++;
        done = layer;
    }
}

// The air at the top of a column goes up through the other layers, and any grains that float.
static void lower_cover(World *world, const Column *column) {
    const int x = column->x;
    for (Column *layer = column->above; layer; layer = layer->above) {
        layer->bottom--;
        layer->top--;
        if (layer->top > layer->bottom + 1) world_swap(world, x, layer->bottom, x, layer->top - 1);
        if (layer->top > layer->bottom) world_swap(world, x, layer->top - 1, x, layer->top);
    }
    for (int y = column->stack->top; cell_phase(world, cell_at(world, x, y + 1)) == TRAIT_POWDER;
         y++) {
        if (!cell_is_settled(world, cell_at(world, x, y + 1))) break;
        world_swap(world, x, y, x, y + 1);
    }
}

static inline int press_gas(World *world, const Column *column, int amount) {
    if (world->gas) gas_displace(world, column->x, column->stack->gas, amount);
    return amount;
}

void column_take(World *world, Column *column, int amount) {
    press_gas(world, column, -amount);
    const int x = column->x;
    const ptrdiff_t up = world->row_stride;
    int y = column->top - 1;
    for (uint8_t *top = plane_row(world, PLANE_KIND, y) + x; amount; top -= up, y--) {
        if (*top != column->kind)
            world_swap(world, x, y - (int)((top - column_sample(world, column)) / up), x, y);
        const int held = cell_amount(world, top), taken = min_int(held, amount);
        cell_take_liquid(world, top, taken);
        marks_add(&world->marks, x, y, MARK_CHANGED);
        amount -= taken;
        if (taken < held) break;
        column->top = (int16_t)y;
        column->stack->top--;
        if (column->above || top[up] != KIND_AIR) lower_cover(world, column);
    }
}

int column_give(World *world, Column *column, const uint8_t *source, int amount) {
    const int x = column->x;
    uint8_t *cell = plane_row(world, PLANE_KIND, column->top - 1) + x;
    int given = 0;
    if (column->top > column->bottom && *cell == column->kind)
        given = min_int(amount, AMOUNT_FULL - cell_amount(world, cell));
    if (given) {
        cell_add_liquid(world, cell, source, given);
        marks_add(&world->marks, x, column->top - 1, MARK_CHANGED);
    }
    for (ColumnStack *stack = column->stack; given < amount; stack->top++, column->top++) {
        cell += world->row_stride;
        if (column->above || *cell != KIND_AIR || column->top == world->height) {
            if (!make_air_at(world, x, stack->top)) break;
            raise_layers(world, column->above);
        }
        const int part = min_int(amount - given, AMOUNT_FULL);
        cell_add_liquid(world, cell, source, part);
        marks_add(&world->marks, x, column->top, MARK_CHANGED);
        given += part;
    }
    return press_gas(world, column, given);
}

// Fills as many cells along a jet as it crosses in a tick. Returns how much went in.
static int fill_jet(World *world, Point at, Point step, int speed, const uint8_t *source,
                    int amount) {
    int given = 0;
    for (int cells = div_up(speed, SPEED_UNIT); cells && given < amount; cells--) {
        const int x = wrap_x(world, at.x);
        uint8_t *cell = cell_at(world, x, at.y);
        if (!is_inside(world, x, at.y)) return *cell == KIND_AIR ? amount : given;
        if (*cell != *source && !(cell_is_open(world, cell) && make_air_at(world, x, at.y))) break;
        if (cell_is_pooled(world, cell)) break;
        const int part = min_int(amount - given, AMOUNT_FULL - cell_amount(world, cell));
        if (part) cell_add_liquid(world, cell, source, part);
        given += part;
        if (step.x) cell_set_byte(world, cell, PLANE_VX, step.x * speed);
        const int vy = min_int(step.y * speed, VY_FIRST_FALL);
        cell_set_byte(world, cell, PLANE_VY, min_int(vy, cell_vy(world, cell)));
        cell_changed(world, x, at.y);
        at = (Point){at.x + step.x, at.y + step.y};
    }
    return given;
}

int outlet_give(World *world, const Column *outlet, const FlowFace *face, const uint8_t *source,
                int amount) {
    if (outlet->under) return column_give(world, outlet->under, source, amount);
    const int speed = max_int(abs(face->speed) / (FLOW_UNIT / SPEED_UNIT), 1);
    const Flank side = face->ends[SIDE_RIGHT] == outlet ? SIDE_RIGHT : SIDE_LEFT;
    const Point step = face->down ? (Point){0, -1} : (Point){side_step(side), 0};
    Point at = {outlet->x, outlet->bottom};
    int given = 0;
    const int end = face->down ? at.y + 1 : face_top(face);
    for (int depth = max_int(face->depths[!side], 1); depth > 0 && at.y < end; at.y++) {
        const int64_t left = amount - given;
        const int share = (int)(depth > AMOUNT_FULL ? left * AMOUNT_FULL / depth : left);
        given += fill_jet(world, at, step, speed, source, share);
        depth -= AMOUNT_FULL;
    }
    return press_gas(world, outlet, given);
}
