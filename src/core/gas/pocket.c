#include "core/gas/pocket.h"

#include "core/cell.h"

#include <stdlib.h>

Gas *gas_new(const World *world) {
    Gas *gas = calloc(1, sizeof *gas);
    if (!gas) return NULL;
    gas->words = round_up(world->width, MASK_BITS) / MASK_BITS;
    gas->mask = calloc((size_t)gas->words * (world->height + 1), sizeof *gas->mask);
    gas->labels = calloc((size_t)gas->words * MASK_BITS / 2 * world->height, sizeof *gas->labels);
    if (!gas->mask || !gas->labels) return gas_free(gas), NULL;
    for (int word = 0; word < gas->words; word++)
        gas_word(gas, word, world->height)->sky = UINT64_MAX;
    gas->rescan = true;
    return gas;
}

void gas_free(Gas *gas) {
    if (!gas) return;
    for (int i = 0; i < gas->pockets.count; i++) free(gas->pockets.items[i].runs);
    void *const blocks[] = {
        gas->mask,           gas->labels,         gas->pockets.items,  gas->free_slots.items,
        gas->active.items,   gas->releases.items, gas->reshaped.items, gas->refilled.items,
        gas->retired.items,  gas->fresh.items,    gas->flood.items,    gas->faces.items,
        gas->contacts.items,
    };
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
    free(gas);
}

// Two runs never touch, so half of a place is enough to tell them apart.
static int *label_of(const Gas *gas, int first_x, int y) {
    return gas->labels + ((ptrdiff_t)y * gas->words * MASK_BITS + first_x) / 2;
}

Pocket *pocket_at(const World *world, int x, int y) {
    const Gas *gas = world->gas;
    if (!gas || !gas->count) return NULL;
    x = wrap_x(world, x);
    int word = x / MASK_BITS;
    if (!is_inside(world, x, y) || !has_bit(gas_word(gas, word, y)->pocket, x)) return NULL;
    uint64_t before = ~gas_word(gas, word, y)->pocket & ((1ULL << x % MASK_BITS) - 1);
    while (!before && word > 0) before = ~gas_word(gas, --word, y)->pocket;
    const int first_x = before ? (word + 1) * MASK_BITS - __builtin_clzll(before) : 0;
    return &gas->pockets.items[*label_of(gas, first_x, y)];
}

Pocket *pocket_above(const World *world, int x, int *y, int top) {
    for (; *y < min_int(top, world->height); ++*y) {
        const GasWord *bits = gas_word(world->gas, x / MASK_BITS, *y);
        if (has_bit(bits->pocket, x)) return pocket_at(world, x, *y);
        if (has_bit(bits->sky | bits->is.solid, x)) break;
    }
    return NULL;
}

bool is_open_air(const World *world, int x, int y) {
    x = wrap_x(world, x);
    if (!is_inside(world, x, y)) return y >= world->height || world->edges == EDGES_OPEN;
    return has_bit(gas_word(world->gas, x / MASK_BITS, y)->sky, x);
}

static int compare_runs(const void *first, const void *second) {
    const GasRun *a = first, *b = second;
    return a->y != b->y ? a->y - b->y : a->from - b->from;
}

static bool has_free_slot(Gas *gas) {
    if (gas->free_slots.count) return true;
    return LIST_ADD(gas->pockets, (Pocket){0}) && LIST_ADD(gas->free_slots, gas->pockets.count - 1);
}

Pocket *pocket_add(World *world) {
    Gas *gas = world->gas;
    const int count = gas->flood.count;
    GasRun *runs = has_free_slot(gas) ? malloc(count * sizeof *runs) : NULL;
    if (!runs) return world->out_of_memory = true, NULL;
    const int slot = gas->free_slots.items[--gas->free_slots.count];
    Pocket *pocket = &gas->pockets.items[slot];
    *pocket = (Pocket){.runs = runs, .run_count = count, .first = gas->flood.items[0]};
    for (int i = 0; i < count; i++) {
        runs[i] = gas->flood.items[i];
        *label_of(gas, runs[i].from, runs[i].y) = slot;
        if (compare_runs(&runs[i], &pocket->first) < 0) pocket->first = runs[i];
    }
    gas->count++;
    gas->changed = true;
    return pocket;
}

void pocket_remove(World *world, Pocket *pocket) {
    Gas *gas = world->gas;
    free(pocket->runs);
    *pocket = (Pocket){0};
    (void)GAS_ADD(world, gas->free_slots, (int)(pocket - gas->pockets.items));
    gas->count--;
    gas->changed = true;
}

void pocket_sort(Pocket *pocket) {
    if (!pocket->sorted) qsort(pocket->runs, pocket->run_count, sizeof(GasRun), compare_runs);
    pocket->sorted = true;
}

static int compare_ints(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

void pockets_list(World *world) {
    Gas *gas = world->gas;
    gas->active.count = gas->sealed_count = gas->spent_count = 0;
    // Places are sorted, and then exchanged for the pockets that start there.
    for (int i = 0; i < gas->pockets.count; i++) {
        const Pocket *pocket = &gas->pockets.items[i];
        gas->sealed_count += pocket->runs && is_sealed(pocket);
        gas->spent_count += pocket->state.spent == WHOLE_SHARE;
        if (!is_ordinary(pocket->state))
            (void)GAS_ADD(world, gas->active,
                          pocket->first.y * WORLD_MAX_SIDE + pocket->first.from);
    }
    if (!gas->active.count) return;
    qsort(gas->active.items, gas->active.count, sizeof(int), compare_ints);
    for (int *item = gas->active.items; item && item < gas->active.items + gas->active.count;
         item++)
        *item = *label_of(gas, *item % WORLD_MAX_SIDE, *item / WORLD_MAX_SIDE);
}

void pocket_set_pressure(World *world, Pocket *pocket, int64_t absolute) {
    const int pressure =
        (int)clamp_int64(absolute - ATMOSPHERE, MIN_GAS_PRESSURE, MAX_GAS_PRESSURE);
    if (pressure == pocket->state.pressure) return;
    pocket->state.pressure = pressure;
    pocket->disturbed = world->gas->changed = true;
}

void pocket_follow_temperature(World *world, Pocket *pocket, int64_t before) {
    if (!before || !pocket->temperature) return;
    const int64_t scaled = absolute_pressure(pocket) * whole_temperature(pocket);
    pocket_set_pressure(world, pocket, (scaled + before / 2) / before);
}

void pocket_add_gas(World *world, Pocket *pocket, int64_t amount) {
    const int64_t room = (int64_t)max_int(pocket->volume, 1) * AMOUNT_FULL;
    pocket_set_pressure(world, pocket, absolute_pressure(pocket) + amount * ATMOSPHERE / room);
}

// Boyle's law, in a form that the opposite step undoes.
void pocket_compress(World *world, Pocket *pocket, int64_t amount, int cushion) {
    const int64_t room = (int64_t)max_int(max_int(pocket->volume, cushion), 1) * AMOUNT_FULL;
    amount = clamp_int64(amount, -room, room);
    const int64_t gain = absolute_pressure(pocket) * 4 * amount / (2 * room - amount);
    pocket_set_pressure(world, pocket, absolute_pressure(pocket) + (gain + sign_of(gain)) / 2);
}
