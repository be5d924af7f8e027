// Finds the machines of one kind that are on, and have something to take in.
#include "core/kernel/row.h"

static inline Vector side_of(Vector here, ptrdiff_t up, Facing facing) {
    const ptrdiff_t steps[FACINGS] = {1, up, -1, -up};
    return (Vector){here.cells + steps[facing], here.plane_stride};
}

static inline Mask offers(Vector inlet, Intake intake) {
    const Bytes traits = get(inlet, PLANE_TRAITS);
    return intake.gas ? is_open(traits) : (traits < TRAIT_SOLID) & (traits >= TRAIT_LIGHT_GAS);
}

static inline void list_vector(Row row, int x, Kind kind, Intake intake, FedMachines *fed) {
    World *world = row.world;
    const Vector here = vector_at(row, x, 0);
    Mask machines = get(here, PLANE_KIND) == kind;
    if (!any(machines)) return;
    const Bytes aux = get(here, PLANE_AUX_LOW);
    if (world->materials.of[kind].machine) machines &= (aux & AUX_ON) != 0;
    Mask supplied = {0}, flooded = {0};
#pragma GCC unroll 4
    for (Facing way = 0; way < FACINGS; way++) {
        const Vector ahead = side_of(here, row.up, way);
        Mask passes = offers(side_of(here, row.up, (way + 2) % FACINGS), intake);
        if (intake.behind) passes &= (aux & AUX_FACING) == (uint8_t)way;
        const Mask wet = in_phase(get(ahead, PLANE_TRAITS), TRAIT_LIQUID);
        if (intake.gas) passes &= ~wet;
        supplied |= passes;
        if (!intake.gas) flooded |= passes & (wet | (get(ahead, PLANE_KIND) == kind));
    }
    uint64_t lanes = lane_bits(supplied);
    // The halo does not show what lies across a wrapped edge.
    if (world->edges == EDGES_WRAP && !x) lanes |= 1;
    if (world->edges == EDGES_WRAP && world->width - x <= LANES)
        lanes |= 1ULL << (world->width - 1 - x);
    for (lanes &= lane_bits(machines); lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctzll(lanes);
        const FedMachine machine = {(int16_t)(x + lane), (int16_t)row.y, flooded[lane], false};
        world->out_of_memory |= !LIST_ADD(*fed, machine);
    }
}

void IN_KERNEL(list_fed)(World *world, Span span, Kind kind, Intake intake, FedMachines *fed) {
    const int end = min_int(span.to, world->width);
    fed->count = 0;
    for (int y = 0; y < world->height; y++) {
        const Row row = row_of(world, y);
        if (!memchr(row.cells + span.from, kind, (size_t)(end - span.from))) continue;
        for (int x = span.from; x < end; x += LANES) list_vector(row, x, kind, intake, fed);
    }
}
