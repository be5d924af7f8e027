#include "core/liquid/stack.h"

enum { WATER_DENSITY = 1000, MAX_LOAD = WORLD_MAX_SIDE * AMOUNT_FULL / 2 };

int stack_new(Liquid *liquid, int bottom) {
    const ColumnStack stack = {
        .bottom = (int16_t)bottom, .top = (int16_t)bottom, .layer = NO_INDEX, .next = NO_INDEX};
    return LIST_ADD(liquid->stacks, stack) ? liquid->stacks.count - 1 : NO_INDEX;
}

int column_new(Liquid *liquid, int stack, int x, int bottom, Kind kind) {
    const int index = liquid->columns.count;
    const bool added = LIST_ADD(liquid->columns, (Column){
                                                     .x = (int16_t)x,
                                                     .bottom = (int16_t)bottom,
                                                     .top = (int16_t)bottom,
                                                     .kind = kind,
                                                     .stack = stack,
                                                     .above = NO_INDEX,
                                                     .outlets = NO_INDEX,
                                                     .under = NO_INDEX,
                                                     .faces = {NO_INDEX, NO_INDEX},
                                                     .pool = index,
                                                     .source = NO_INDEX,
                                                 });
    return added ? index : NO_INDEX;
}

// Liquid rises by lifting what lies on it into the air above. Two cells of air are as good as any.
static void find_ceiling(const World *world, ColumnStack *stack, int x) {
    const uint8_t *first = cell_at(world, x, stack->top), *cell = first;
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
}

static int density_of(const World *world, const Column *column) {
    return max_int(world->materials.of[column->kind].density, 1);
}

// The gap in a part-full cell under another liquid does not count as height, so a boundary between
// layers moves smoothly.
static void measure_layers(const World *world, const ColumnStack *stack) {
    Column *columns = world->liquid->columns.items;
    int floor = stack->bottom * AMOUNT_FULL;
    int64_t weight = (int64_t)stack->pressure * WATER_DENSITY;
    for (int i = stack->layer; i != NO_INDEX; i = columns[i].above)
        weight += (int64_t)columns[i].volume * density_of(world, &columns[i]);
    for (int i = stack->layer; i != NO_INDEX; i = columns[i].above) {
        Column *column = &columns[i];
        const int density = density_of(world, column);
        weight -= (int64_t)column->volume * density;
        column->floor = floor;
        column->room = (column->top - column->bottom + stack->air) * AMOUNT_FULL - column->volume;
        column->load = weight ? (int)clamp_int64(weight / density, -MAX_LOAD, MAX_LOAD) : 0;
        column->vented |= stack->vented;
        floor += column->volume;
    }
}

void stack_measure(World *world, ColumnStack *stack, int x) {
    find_ceiling(world, stack, x);
    Column *columns = world->liquid->columns.items;
    for (int i = stack->layer; i != NO_INDEX; i = columns[i].above) {
        Column *column = &columns[i];
        column->top = column->above == NO_INDEX ? stack->top : columns[column->above].bottom;
        const uint8_t *top = cell_at(world, x, column->top - 1);
        column->volume = (column->top - column->bottom) * AMOUNT_FULL;
        if (column->volume && *top == column->kind)
            column->volume -= AMOUNT_FULL - cell_amount(world, top);
    }
    measure_layers(world, stack);
}

int stack_layer(World *world, int stack, int x, Kind kind) {
    Liquid *liquid = world->liquid;
    ColumnStack *owner = &liquid->stacks.items[stack];
    int below = NO_INDEX, above = owner->layer;
    for (; above != NO_INDEX; below = above, above = liquid->columns.items[above].above) {
        if (liquid->columns.items[above].kind == kind) return above;
        if (liquid->columns.items[above].kind < kind) break;
    }
    const int bottom = below == NO_INDEX ? owner->bottom : liquid->columns.items[below].top;
    const int index = column_new(liquid, stack, x, bottom, kind);
    if (index == NO_INDEX) return NO_INDEX;
    liquid->columns.items[index].above = above;
    *(below == NO_INDEX ? &owner->layer : &liquid->columns.items[below].above) = index;
    measure_layers(world, owner);
    return index;
}

int outlet_new(World *world, int column, int x, int y) {
    Liquid *liquid = world->liquid;
    const int stack = stack_new(liquid, y);
    if (stack == NO_INDEX) return NO_INDEX;
    const int index = column_new(liquid, stack, x, y, liquid->columns.items[column].kind);
    if (index == NO_INDEX) return NO_INDEX;
    ColumnStack *space = &liquid->stacks.items[stack];
    find_ceiling(world, space, x);
    space->layer = index;
    space->air = space->under_gas ? 0 : OPEN_SKY;
    space->ceiling = OPEN_SKY;
    measure_layers(world, space);

    Column *outlet = &liquid->columns.items[index], *owner = &liquid->columns.items[column];
    outlet->outlet = true;
    outlet->above = owner->outlets;
    owner->outlets = index;
    return index;
}
