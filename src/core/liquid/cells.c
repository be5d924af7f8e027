#include "core/liquid/cells.h"

// The row of the highest cell of a column's own liquid; below its bottom if it has none.
static int highest_own(const World *world, const Column *column) {
    int y = column->top - 1;
    while (y >= column->bottom && kind_at(world, column->x, y) != column->kind) y--;
    return y;
}

const uint8_t *column_sample(const World *world, const Column *column) {
    const int y = highest_own(world, column);
    return y < column->bottom ? NULL : cell_at(world, column->x, y);
}

int column_available(const World *world, const Column *column, int wanted) {
    const uint8_t *cell = cell_at(world, column->x, column->top - 1);
    int found = 0;
    for (int y = column->top; y > column->bottom && found < wanted; y--, cell -= world->row_stride)
        if (*cell == column->kind) found += cell_amount(world, cell);
    return min_int(found, wanted);
}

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
static void raise_layers(World *world, int index) {
    if (index == NO_INDEX) return;
    Column *layer = &world->liquid->columns.items[index];
    raise_layers(world, layer->above);
    const int x = layer->x;
    if (layer->top > layer->bottom) world_swap(world, x, layer->top, x, layer->top - 1);
    if (layer->top > layer->bottom + 1) world_swap(world, x, layer->top - 1, x, layer->bottom);
    layer->bottom++;
    layer->top++;
}

// The air at the top of a column goes up through the other layers, and any grains that float.
static void lower_cover(World *world, const Column *column) {
    const int x = column->x;
    for (int i = column->above; i != NO_INDEX; i = world->liquid->columns.items[i].above) {
        Column *layer = &world->liquid->columns.items[i];
        layer->bottom--;
        layer->top--;
        if (layer->top > layer->bottom + 1) world_swap(world, x, layer->bottom, x, layer->top - 1);
        if (layer->top > layer->bottom) world_swap(world, x, layer->top - 1, x, layer->top);
    }
    int y = --column_stack(world, column)->top;
    for (; cell_phase(world, cell_at(world, x, y + 1)) == TRAIT_POWDER; y++) {
        if (!cell_is_settled(world, cell_at(world, x, y + 1))) break;
        world_swap(world, x, y, x, y + 1);
    }
}

void column_take(World *world, Column *column, int amount) {
    const int x = column->x;
    while (amount) {
        const int y = column->top - 1, own = highest_own(world, column);
        ASSERT(own >= column->bottom);
        if (own != y) world_swap(world, x, own, x, y);
        const int held = cell_amount(world, cell_at(world, x, y)), taken = min_int(held, amount);
        liquid_take(world, x, y, taken);
        amount -= taken;
        if (taken < held) break;
        column->top--;
        lower_cover(world, column);
    }
}

int column_give(World *world, Column *column, const uint8_t *source, int amount) {
    const int x = column->x;
    const uint8_t *top = cell_at(world, x, column->top - 1);
    int given = 0;
    if (column->top > column->bottom && *top == column->kind)
        given = min_int(amount, AMOUNT_FULL - cell_amount(world, top));
    if (given) liquid_give(world, x, column->top - 1, source, given);
    for (ColumnStack *stack = column_stack(world, column); given < amount;
         stack->top++, column->top++) {
        if (!make_air_at(world, x, stack->top)) break;
        raise_layers(world, column->above);
        const int part = min_int(amount - given, AMOUNT_FULL);
        liquid_give(world, x, column->top, source, part);
        given += part;
    }
    return given;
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
        if (part) liquid_give(world, x, at.y, source, part);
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
    if (outlet->under != NO_INDEX)
        return column_give(world, &world->liquid->columns.items[outlet->under], source, amount);
    const int speed = max_int(abs(face->speed) / (FLOW_UNIT / SPEED_UNIT), 1);
    Point at = {outlet->x, outlet->bottom};
    if (face->down) return fill_jet(world, at, (Point){0, -1}, speed, source, amount);
    const Point step = {&world->liquid->columns.items[face->ends[1]] == outlet ? 1 : -1, 0};
    int given = 0;
    for (int depth = max_int(face->area, 1); depth > 0 && at.y < face->top; at.y++) {
        const int64_t left = amount - given;
        const int share = (int)(depth > AMOUNT_FULL ? left * AMOUNT_FULL / depth : left);
        given += fill_jet(world, at, step, speed, source, share);
        depth -= AMOUNT_FULL;
    }
    return given;
}
