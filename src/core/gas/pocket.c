#include "core/gas/pocket.h"

#include <stdlib.h>

Gas *gas_new(const World *world) {
    Gas *gas = calloc(1, sizeof *gas);
    if (!gas) return NULL;
    gas->words = round_up(world->width, MASK_BITS) / MASK_BITS;
    gas->height = world->height + 1;
    const size_t words = (size_t)gas->words * gas->height;
    gas->mask = calloc(words, sizeof *gas->mask);
    gas->labels = calloc(words * MASK_BITS / 2, sizeof *gas->labels);
    gas->flood_places = calloc(words, sizeof *gas->flood_places);
    gas->rows = calloc((size_t)gas->height, sizeof *gas->rows);
    gas->tiles =
        calloc((size_t)gas->words * div_up(world->height, SPONGE_ROWS), sizeof *gas->tiles);
    if (!gas->mask || !gas->labels || !gas->flood_places || !gas->rows || !gas->tiles)
        return gas_free(gas), NULL;
    for (int word = 0; word < gas->words; word++)
        gas_word(gas, word, world->height)->sky = UINT64_MAX;
    gas->rescan = true;
    return gas;
}

void gas_free(Gas *gas) {
    if (!gas) return;
    for (int i = 0; i < gas->pockets.count; i++) free(gas->pockets.items[i].words);
    void *const blocks[] = {
        gas->mask,          gas->labels,         gas->pockets.items,   gas->free_slots.items,
        gas->active.items,  gas->reshaped.items, gas->refilled.items,  gas->retired.items,
        gas->fresh.items,   gas->flood.items,    gas->faces.items,     gas->contacts.items,
        gas->venting.items, gas->reached.items,  gas->straining.items, gas->floors.items,
        gas->rows,          gas->stale.items,    gas->tiles,           gas->frontier.items,
        gas->flood_places,  gas->walled.items,
    };
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
    free(gas);
}

Pocket *pocket_above(const World *world, int x, int *y, int top) {
    for (; *y < min_int(top, world->height); ++*y) {
        const GasWord *bits = gas_word(world->gas, x / MASK_BITS, *y);
        if (has_bit(bits->pocket, x)) return pocket_of(world->gas, x, *y);
        if (has_bit(bits->sky | bits->is.solid, x)) break;
    }
    return NULL;
}

static bool has_free_slot(Gas *gas) {
    enum { FEW = 1024, MANY = 16384 }; // thousands may form in one tick, and should not be copied
    if (gas->free_slots.count) return true;
    if (gas->pockets.count == FEW && !LIST_RESERVE(gas->pockets, MANY)) return false;
    return LIST_ADD(gas->stale, false) && LIST_ADD(gas->pockets, (Pocket){0}) &&
           LIST_ADD(gas->free_slots, gas->pockets.count - 1);
}

bool pocket_take_flood(World *world, Pocket *pocket) {
    const Gas *gas = world->gas;
    const int count = gas->flood.count;
    CellBits *words = realloc(pocket->words, count * sizeof *words);
    if (!words) return world->out_of_memory = true, false;
    pocket->words = words;
    pocket->word_count = pocket->rim_count = count;
    pocket->sorted = false;
    pocket->first = first_cell(gas->flood.items[0]);
    pocket->top = 0;
    for (int i = 0; i < count; i++) {
        words[i] = gas->flood.items[i];
        pocket->top = max_int(pocket->top, words[i].y);
        if (place_key(first_cell(words[i])) < place_key(pocket->first))
            pocket->first = first_cell(words[i]);
    }
    return true;
}

void pocket_label(Gas *gas, const Pocket *pocket, CellBits cells) {
    const int slot = (int)(pocket - gas->pockets.items);
    GasWord *bits = gas_word(gas, cells.word, cells.y);
    if (bits->pocket == cells.bits) bits->label = slot;
    if (bits->label == slot) return;
    int *labels = labels_of(gas, cells.word, cells.y);
    const int other = bits->label;
    if (other != SEVERAL_POCKETS)
        for (int i = 0; i < MASK_BITS / 2; i++) labels[i] = other;
    bits->label = SEVERAL_POCKETS;
    for (uint64_t pairs = (cells.bits | cells.bits >> 1) & EACH_BYTE(0x55); pairs;
         pairs &= pairs - 1)
        labels[__builtin_ctzll(pairs) / 2] = slot;
}

Pocket *pocket_add(World *world) {
    Gas *gas = world->gas;
    if (!has_free_slot(gas)) return world->out_of_memory = true, NULL;
    const int slot = gas->free_slots.items[gas->free_slots.count - 1];
    Pocket *pocket = &gas->pockets.items[slot];
    if (!pocket_take_flood(world, pocket)) return NULL;
    gas->free_slots.count--;
    EACH_WORD(pocket, cells) pocket_label(gas, pocket, *cells);
    gas->count++;
    gas->changed = true;
    return pocket;
}

void pocket_remove(World *world, Pocket *pocket) {
    Gas *gas = world->gas;
    free(pocket->words);
    *pocket = (Pocket){0};
    (void)GAS_ADD(world, gas->free_slots, (int)(pocket - gas->pockets.items));
    gas->count--;
    gas->changed = true;
}

int pocket_count_cells(const Pocket *pocket) {
    int count = 0;
    EACH_WORD(pocket, cells) count += count_bits(cells->bits);
    return count;
}

static int by_place(const void *first, const void *second) {
    return place_key(first_cell(*(const CellBits *)first)) -
           place_key(first_cell(*(const CellBits *)second));
}

void words_sort(CellBits *words, int count) {
    if (count) qsort(words, count, sizeof *words, by_place);
}

void pocket_sort(Pocket *pocket) {
    if (!pocket->sorted) words_sort(pocket->words, pocket->rim_count);
    pocket->sorted = true;
}

static int compare_ints(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

void pockets_list(World *world) {
    Gas *gas = world->gas;
    gas->active.count = gas->sealed_count = gas->spent_count = 0;
    for (int i = 0; i < gas->pockets.count; i++) {
        const Pocket *pocket = &gas->pockets.items[i];
        gas->sealed_count += pocket->words && is_sealed(pocket);
        gas->spent_count += pocket->state.spent == WHOLE_SHARE;
        if (!is_ordinary(pocket->state)) (void)GAS_ADD(world, gas->active, i);
    }
}

// Places are sorted, and then exchanged for the pockets that start there.
void pockets_sort(const Gas *gas, int *slots, int count) {
    for (int i = 0; i < count; i++) slots[i] = place_key(gas->pockets.items[slots[i]].first);
    if (count) qsort(slots, count, sizeof *slots, compare_ints);
    for (int i = 0; i < count; i++)
        slots[i] = (int)(pocket_of(gas, slots[i] % WORLD_MAX_SIDE, slots[i] / WORLD_MAX_SIDE) -
                         gas->pockets.items);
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
