// Levelling under a cover of oil, gas or snow, where only whole cells can move. Every exchange
// lowers the world's weight as a whole, so they come to an end.
#include "core/level/level.h"

static void plan(World *world, Exchange exchange) {
    world->out_of_memory |= !LIST_ADD(world->levelling->exchanges, exchange);
}

void exchanges_plan_spread(World *world, LiquidSpan at, int side) {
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
    const ExchangePoint *first = a, *second = b;
    if (first->pressure != second->pressure) return first->pressure - second->pressure;
    return sign_of((int64_t)scramble(first->y << 16 | first->x) -
                   scramble(second->y << 16 | second->x));
}

// Moving a cell narrows a gap by two cells, so only a gap of more than one is worth it.
enum { LEAST_GAP = AMOUNT_FULL + AMOUNT_FULL / 16 };

// What lies between a top cell and the open: still liquid, or a single floating grain.
typedef struct {
    int cells;
    int weight, full_weight; // as amounts of the liquid beneath; the second as if no cell had a gap
    bool liftable;
} Overburden;

static Overburden overburden_of(const World *world, int x, int y) {
    const Material *materials = world->materials.of;
    const uint8_t *top = cell_at(world, x, y), *cell = top + world->row_stride;
    const bool grain = cell_phase(world, cell) == TRAIT_POWDER;
    int64_t mass = 0, full_mass = 0;
    int cells = 0;
    for (; grain ? !cells : is_pool(world, x, y + 1 + cells); cells++, cell += world->row_stride) {
        const bool last = cell_is_open(world, cell + world->row_stride);
        mass += cell_amount(world, cell) * materials[*cell].density;
        full_mass += (last ? cell_amount(world, cell) : AMOUNT_FULL) * materials[*cell].density;
    }
    const int density = max_int(materials[*top].density, 1);
    return (Overburden){cells, (int)(mass / density), (int)(full_mass / density),
                        cell_is_open(world, cell) && y + 1 + cells < world->height};
}

// A part-full cell under a cover can be measured two ways. Sources take the lower measure and
// sinks the higher, so that no exchange is undone by another.
static bool add_gates(World *world, const PressurePort *port) {
    Levelling *levelling = world->levelling;
    if (port->type == PORT_HOLE) {
        const ExchangePoint sink = {(int16_t)wrap_x(world, port->x + port->dx), port->y, port->dx,
                                    port->height - HOLE_HEAD};
        return !is_inside(world, sink.x, sink.y) || LIST_ADD(levelling->sinks, sink);
    }
    if (port->type != PORT_SURFACE) return true;
    const Overburden cover = overburden_of(world, port->x, port->y);
    if (!cover.liftable) return true;
    const bool full = port->spare == AMOUNT_FULL;
    const int resistance =
        cover.cells ? (port->y + 1) * AMOUNT_FULL + cover.full_weight : port->height;
    const ExchangePoint sink = {port->x, (int16_t)(port->y + full), 0, resistance};
    const ExchangePoint source = {port->x, (int16_t)(port->y - !full), 0,
                                  port->height + cover.weight};
    const uint8_t *leaving = cell_at(world, source.x, source.y);
    const bool gives = *leaving == levelling->kind && cell_amount(world, leaving) == AMOUNT_FULL;
    return LIST_ADD(levelling->sinks, sink) && (!gives || LIST_ADD(levelling->sources, source));
}

// Gas weighs nothing, so under gas alone the ports' own heights tell.
static bool may_have_gap(const Levelling *levelling) {
    if (!levelling->covered || levelling->weighted) return levelling->weighted;
    int lowest = INT32_MAX, highest = 0;
    for (const PressurePort *port = levelling->ports.items;
         port < levelling->ports.items + levelling->ports.count; port++) {
        lowest = min_int(lowest, port->height - (port->type == PORT_HOLE ? HOLE_HEAD : 0));
        highest = max_int(highest, port->spare ? port->height : 0);
    }
    return highest - lowest > LEAST_GAP;
}

// Keeps only the gates that have a partner across a gap.
static bool find_gates(World *world) {
    Levelling *levelling = world->levelling;
    levelling->sources.count = levelling->sinks.count = 0;
    for (int i = 0; i < levelling->ports.count; i++)
        world->out_of_memory |= !add_gates(world, &levelling->ports.items[i]);
    ExchangePoint *sources = levelling->sources.items, *sinks = levelling->sinks.items;
    int lowest = INT32_MAX, highest = 0, kept = 0;
    for (int i = 0; i < levelling->sinks.count; i++) lowest = min_int(lowest, sinks[i].pressure);
    for (int i = 0; i < levelling->sources.count; i++) {
        highest = max_int(highest, sources[i].pressure);
        if (sources[i].pressure - lowest > LEAST_GAP) sources[kept++] = sources[i];
    }
    levelling->sources.count = kept;
    kept = 0;
    for (int i = 0; i < levelling->sinks.count; i++)
        if (highest - sinks[i].pressure > LEAST_GAP) sinks[kept++] = sinks[i];
    levelling->sinks.count = kept;
    return kept;
}

// Pairs the highest sources with the lowest sinks: an eighth of them in a tick, or fewer if thick.
void exchanges_plan_lifts(World *world) {
    Levelling *levelling = world->levelling;
    if (!may_have_gap(levelling) || !find_gates(world)) return;
    const int sources = levelling->sources.count, sinks = levelling->sinks.count;
    qsort(levelling->sources.items, sources, sizeof(ExchangePoint), by_pressure);
    qsort(levelling->sinks.items, sinks, sizeof(ExchangePoint), by_pressure);
    const int friction = world->materials.of[levelling->kind].friction;
    for (int i = 0; i < min_int(sources, sinks) && i <= levelling->ports.count >> (3 + friction);
         i++) {
        const ExchangePoint from = levelling->sources.items[sources - 1 - i],
                            to = levelling->sinks.items[i];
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

void exchanges_apply(World *world) {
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
