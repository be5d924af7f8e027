// Levelling under a cover of oil, gas or snow, where only whole cells can move. Every exchange
// lowers the world's weight as a whole, so they come to an end.
#include "core/level/level.h"

static void plan(World *world, Exchange exchange) {
    world->out_of_memory |= !LIST_ADD(world->levelling->exchanges, exchange);
}

void exchanges_plan_spread(World *world, Stretch at, int side) {
    const int start = side > 0 ? at.from : at.to - 1, x = wrap_x(world, start - side);
    const Kind heavy = kind_at(world, x, at.y);
    if (!is_pool(world, x, at.y)) return;
    for (int to = start; to >= at.from && to < at.to; to += side) {
        if (kind_at(world, to, at.y - 1) >= heavy || !is_pool(world, to, at.y - 1)) continue;
        plan(world, (Exchange){(int16_t)x, (int16_t)at.y, (int16_t)to, (int16_t)(at.y - 1), heavy,
                               0, false});
        return;
    }
}

// Ties go by a hash, which favours no side and leaves qsort no choice.
static int by_pressure(const void *a, const void *b) {
    const Gate *first = a, *second = b;
    if (first->pressure != second->pressure) return first->pressure - second->pressure;
    return sign_of((int64_t)scramble(first->y << 16 | first->x) -
                   scramble(second->y << 16 | second->x));
}

// Moving a cell narrows a gap by two cells, so only a gap of more than one is worth it.
enum { LEAST_GAP = AMOUNT_FULL + AMOUNT_FULL / 16 };

static bool has_gap(const Levelling *levelling) {
    int lowest = INT32_MAX, highest = 0;
    for (int i = 0; i < levelling->sinks.count; i++)
        lowest = min_int(lowest, levelling->sinks.items[i].pressure);
    for (int i = 0; i < levelling->sources.count; i++)
        highest = max_int(highest, levelling->sources.items[i].pressure);
    return highest - lowest > LEAST_GAP;
}

// Pairs the highest sources with the lowest sinks: an eighth of them in a tick, or fewer if thick.
void exchanges_plan_lifts(World *world) {
    Levelling *levelling = world->levelling;
    if (!levelling->covered || !has_gap(levelling)) return;
    const int sources = levelling->sources.count, sinks = levelling->sinks.count;
    qsort(levelling->sources.items, sources, sizeof(Gate), by_pressure);
    qsort(levelling->sinks.items, sinks, sizeof(Gate), by_pressure);
    const int friction = world->materials.of[levelling->kind].friction;
    for (int i = 0; i < sinks && i <= sources >> (3 + friction); i++) {
        const Gate from = levelling->sources.items[sources - 1 - i], to = levelling->sinks.items[i];
        const int gap = from.pressure - to.pressure;
        if (gap <= LEAST_GAP) return;
        const int vx = to.dx * jet_speed(gap - AMOUNT_FULL, friction);
        if (from.x != to.x)
            plan(world, (Exchange){from.x, from.y, to.x, to.y, levelling->kind, (int8_t)vx, true});
    }
}

// Brings the open cell above a column down to `to`, trades it for the moving cell, and lets it
// rise through whatever lay on that one.
static void lift(World *world, const Exchange *move) {
    int top = move->to_y;
    while (top < world->height && !cell_is_open(world, cell_at(world, move->to_x, top))) {
        if (cell_phase(world, cell_at(world, move->to_x, top++)) == TRAIT_SOLID) return;
    }
    if (top == world->height) return;
    for (; top > move->to_y; top--) world_swap(world, move->to_x, top, move->to_x, top - 1);
    cell_set_byte(world, cell_at(world, move->x, move->y), PLANE_VX, move->vx);
    world_swap(world, move->x, move->y, move->to_x, move->to_y);
    for (int y = move->y; cell_phase(world, cell_at(world, move->x, y + 1)) == TRAIT_LIQUID; y++)
        world_swap(world, move->x, y, move->x, y + 1);
}

void exchanges_make(World *world) {
    Levelling *levelling = world->levelling;
    for (int i = 0; i < levelling->exchanges.count; i++) {
        const Exchange *move = &levelling->exchanges.items[i];
        // Earlier moves may have taken the cell, or its place.
        const uint8_t *cell = cell_at(world, move->x, move->y);
        const uint8_t *place = cell_at(world, move->to_x, move->to_y);
        if (*cell != move->kind) continue;
        if (move->lifts)
            lift(world, move);
        else if (*place < *cell && cell_phase(world, place) == TRAIT_LIQUID)
            world_swap(world, move->x, move->y, move->to_x, move->to_y);
    }
    levelling->exchanges.count = 0;
}
