#include "core/liquid/stack.h"

#include "core/gas/gas.h"

enum {
    WATER_DENSITY = 1000,
    MAX_LOAD = WORLD_MAX_SIDE * AMOUNT_FULL / 2,
    WIDEST_HOLE = 8,
};

bool is_between_solids(const World *world, int x, int y) {
    if (!(world->phases & phase_bit(TRAIT_SOLID)) && world->width > WIDEST_HOLE) return false;
    int width = 1;
    for (int step = -1; step <= 1; step += 2)
        for (int at = x + step; cell_phase(world, cell_at(world, at, y)) != TRAIT_SOLID; at += step)
            if (++width > WIDEST_HOLE) return false;
    return true;
}

// Liquid rises by lifting what lies on it into the air above. Two cells of air are as good as any.
// Returns the row where it stopped looking.
static int find_ceiling(const World *world, ColumnStack *stack) {
    const uint8_t *first = cell_at(world, stack->x, stack->top), *cell = first;
    int air = 0, gas = 0, y = stack->top;
    const int end = min_int(y + MAX_COVER, world->height);
    for (; y < end && air < 2; y++, cell += world->row_stride) {
        if (*cell == KIND_AIR)
            air++;
        else if (cell_phase(world, cell) == TRAIT_SOLID || cell_is_pooled(world, cell))
            break;
        else
            gas += cell_is_open(world, cell) || !cell_is_settled(world, cell);
    }
    const bool open = air == 2 || (y == end && air + gas && y < world->height);
    stack->air = (int16_t)(air == 2 ? OPEN_SKY : air);
    stack->ceiling = (int16_t)(open ? OPEN_SKY : stack->top + air + gas);
    stack->vented = air + gas || y == world->height;
    stack->under_gas = !air && cell_is_open(world, first) && stack->top < world->height;
    return y;
}

static void measure_gas(const World *world, ColumnStack *stack, int end) {
    const GasLoad load = gas_load(world, stack->x, stack->top, end);
    stack->gas = (int16_t)load.y;
    stack->pressure = (int)((int64_t)load.pressure * AMOUNT_FULL / WATER_DENSITY);
    stack->stiffness = (int)((int64_t)load.stiffness * 256 / WATER_DENSITY);
}

static void measure_above(const World *world, ColumnStack *stack) {
    const int end = stack_is_in_open(world, stack) ? stack_open(stack) : find_ceiling(world, stack);
    if (world->gas) measure_gas(world, stack, end);
}

static int density_of(const World *world, const Column *column) {
    return max_int(world->materials.of[column->kind].density, 1);
}

// The gap in a part-full cell under another liquid does not count as height, so a boundary between
// layers moves smoothly.
static inline void measure_layers(const World *world, const ColumnStack *stack) {
    int floor = stack->bottom * AMOUNT_FULL;
    for (Column *column = stack->layer; column; column = column->above) {
        int64_t weight = (int64_t)stack->pressure * WATER_DENSITY;
        for (const Column *above = column->above; above; above = above->above)
            weight += (int64_t)above->volume * density_of(world, above);
        column_place(column, floor);
        floor += column->volume;
        if (weight)
            column->head +=
                (int)clamp_int64(weight / density_of(world, column), -MAX_LOAD, MAX_LOAD);
    }
}

void stack_measure(const World *world, ColumnStack *stack) {
    measure_above(world, stack);
    for (Column *column = stack->layer; column; column = column->above)
        column_measure(world, column, column->above ? column->above->bottom : stack->top);
    measure_layers(world, stack);
}

Column *stack_layer(NetworkPart *part, ColumnStack *stack, Kind kind) {
    Column **link = &stack->layer;
    int bottom = stack->bottom;
    for (; *link && (*link)->kind > kind; link = &(*link)->above) bottom = (*link)->top;
    if (*link && (*link)->kind == kind) return *link;
    Column *column = column_new(&part->arena, stack, bottom, kind);
    if (!column) return NULL;
    column->above = *link;
    *link = column;
    measure_layers(part->world, stack);
    return column;
}

Column *outlet_new(NetworkPart *part, Column *column, int x, int y) {
    ColumnStack *space = stack_new(&part->arena, x, y);
    Column *outlet = space ? column_new(&part->arena, space, y, column->kind) : NULL;
    if (!outlet) return NULL;
    measure_above(part->world, space);
    space->layer = outlet;
    space->air = (int16_t)(space->under_gas ? 0 : OPEN_SKY);
    space->ceiling = OPEN_SKY;
    measure_layers(part->world, space);
    outlet->outlet = true;
    outlet->above = column->outlets;
    return column->outlets = outlet;
}
