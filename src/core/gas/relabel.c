#include "core/gas/relabel.h"

#include "core/gas/flood.h"
#include "core/gas/floor.h"
#include "core/gas/masks.h"
#include "core/gas/measure.h"

// It loses its bits at once, so that the other changes near it do not visit it.
static void retire(World *world, Pocket *pocket) {
    Gas *gas = world->gas;
    if (!pocket || !pocket->words || pocket->retired) return;
    pocket->retired = GAS_ADD(world, gas->retired, (int)(pocket - gas->pockets.items));
    if (pocket->retired) pocket_unlabel(world, pocket);
}

static bool all_are_retired(const Gas *gas) {
    return gas->retired.count == gas->count;
}

// It does not read the pocket, which among a great many would miss the cache.
static void note_stale(World *world, Pocket *pocket) {
    if (pocket) world->gas->stale.items[pocket - world->gas->pockets.items] = true;
}

// Visits each pocket that has or touches a changed cell. Some visits are with NULL.
static void visit_near(World *world, CellBits change, void (*visit)(World *, Pocket *)) {
    const int left = change.word * MASK_BITS, last = last_bit(world, change.word);
    const uint64_t wider = change.bits | change.bits << 1 | change.bits >> 1;
    for (int y = max_int(change.y - 1, 0); y <= change.y + 1; y++) {
        const uint64_t *labelled = &gas_word(world->gas, change.word, y)->pocket;
        for (uint64_t bits = wider; (bits &= *labelled);)
            visit(world, pocket_of(world->gas, left + take_run(&bits), y));
    }
    if (has_bit(change.bits, 0)) visit(world, pocket_at(world, left - 1, change.y));
    if (has_bit(change.bits, last)) visit(world, pocket_at(world, left + last + 1, change.y));
}

static bool find_pocket(World *world, Point roofed) {
    Gas *gas = world->gas;
    flood_space(world, roofed);
    Pocket *pocket = gas->flood.count ? pocket_add(world) : NULL;
    if (pocket) {
        pocket->roofed = roofed;
        return GAS_ADD(world, gas->fresh, (int)(pocket - gas->pockets.items));
    }
    for (int i = 0; i < gas->flood.count; i++) set_labelled(gas, gas->flood.items[i], false);
    return false;
}

// Bubbles have no solid roof, so however many there are, they cost nothing.
static void flood_under_roofs(World *world, int word, int y) {
    const Gas *gas = world->gas;
    const uint64_t roof = gas_word(gas, word, y + 1)->is.solid;
    for (uint64_t bits; roof && (bits = new_space_in(gas_word(gas, word, y)) & roof);)
        if (!find_pocket(world, first_cell((CellBits){y, word, bits}))) return;
}

// Takes from some cells of pockets the runs of the first, as far as the next that is another's.
static Pocket *take_runs_of_one(const Gas *gas, CellBits *cells) {
    const int only = gas_word(gas, cells->word, cells->y)->label;
    if (only != SEVERAL_POCKETS) return cells->bits = 0, &gas->pockets.items[only];
    const int *labels = labels_of(gas, cells->word, cells->y);
    const int label = labels[take_run(&cells->bits) / 2];
    while (cells->bits && labels[__builtin_ctzll(cells->bits) / 2] == label) take_run(&cells->bits);
    return &gas->pockets.items[label];
}

static void hand_down(World *world, const Pocket *old, CellBits overlap) {
    overlap.bits &= gas_word(world->gas, overlap.word, overlap.y)->pocket;
    while (overlap.bits) {
        const uint64_t before = overlap.bits;
        GasMixture *mixture = &take_runs_of_one(world->gas, &overlap)->mixture;
        const int64_t cells = count_bits(before ^ overlap.bits);
        mixture->pressure += cells * old->state.pressure;
        mixture->vapour += cells * old->state.vapour;
        mixture->spent += cells * old->state.spent;
        mixture->temperature += cells * whole_temperature(old);
        mixture->warmth += cells * old->state.warmth;
        mixture->cells += (int)cells;
        mixture->sealed_cells += old->temperature ? (int)cells : 0;
    }
}

static void fill_pocket(World *world, Pocket *pocket, ChangeCause cause) {
    pocket_measure(world, pocket);
    const GasMixture mixture = pocket->mixture;
    if (!mixture.cells) return;
    // Those among which the gas is shared.
    const int cells = cause == CHANGE_UNKNOWN ? pocket_count_cells(pocket) : mixture.cells;
    pocket->state.pressure = (int)(mixture.pressure / cells);
    if (is_sealed(pocket) || pocket->state.pressure)
        pocket->state.vapour = (int)(mixture.vapour / cells);
    if (!is_sealed(pocket)) return;
    pocket->state.spent = (int)(mixture.spent / cells);
    pocket->state.warmth = (int)(mixture.warmth / cells);
    if (cause == CHANGE_TICK && mixture.sealed_cells > cells / 2)
        pocket_follow_temperature(world, pocket, mixture.temperature / mixture.sealed_cells);
}

static void remeasure(World *world, Pocket *pocket, ChangeCause cause) {
    if (is_idle(pocket)) {
        pocket->outdated = true;
        return;
    }
    const int64_t before = whole_temperature(pocket);
    pocket_measure_contents(world, pocket);
    if (cause == CHANGE_TICK) pocket_follow_temperature(world, pocket, before);
}

// In the order in which they lie in memory.
static void remeasure_refilled(World *world, ChangeCause cause) {
    Gas *gas = world->gas;
    if (all_are_retired(gas) || !gas->refilled.count) return;
    for (int i = 0; i < gas->refilled.count; i++)
        visit_near(world, gas->refilled.items[i], note_stale);
    bool *first = gas->stale.items, *end = first + gas->pockets.count;
    for (bool *stale = first; (stale = memchr(stale, true, (size_t)(end - stale)));
         *stale++ = false)
        remeasure(world, &gas->pockets.items[stale - first], cause);
}

static Pocket *retired_pocket(const Gas *gas, int i) {
    return &gas->pockets.items[gas->retired.items[i]];
}

// A pocket that loses cells may have been all that joined another space to a roof, so each pocket
// near a change is found afresh.
static void find_pockets(World *world) {
    Gas *gas = world->gas;
    gas->fresh.count = 0;
    gas->edges = world->edges;
    for (int i = 0; i < gas->retired.count; i++) {
        const Pocket old = *retired_pocket(gas, i);
        EACH_WORD(&old, cells) flood_under_roofs(world, cells->word, cells->y);
    }
    for (int i = 0; i < gas->reshaped.count; i++) {
        const CellBits change = gas->reshaped.items[i];
        if (!change.bits) continue;
        flood_under_roofs(world, change.word, change.y);
        if (change.y > 0) flood_under_roofs(world, change.word, change.y - 1);
    }
}

// Retires the pockets that the changes may have divided, joined, opened or closed.
static void retire_reshaped(World *world) {
    Gas *gas = world->gas;
    gas->floors.count = 0;
    for (int i = 0; i < gas->reshaped.count; i++) {
        CellBits *change = &gas->reshaped.items[i];
        const CellBits floor = {change->y, change->word, floor_cells(world, *change)};
        if (floor.bits && GAS_ADD(world, gas->floors, floor)) change->bits &= ~floor.bits;
    }
    for (int i = 0; i < gas->reshaped.count && !all_are_retired(gas); i++)
        if (gas->reshaped.items[i].bits) visit_near(world, gas->reshaped.items[i], retire);
    for (int i = 0; i < gas->floors.count; i++) {
        for (CellBits floor = gas->floors.items[i]; floor.bits;) {
            const int x = take_cell(&floor).x;
            Pocket *pocket = pocket_at(world, x, floor.y + 1); // NULL once it is retired
            if (pocket && is_idle(pocket))
                floor_follow(gas, pocket, x, floor.y);
            else
                retire(world, pocket);
        }
    }
}

void pockets_update(World *world, ChangeCause cause) {
    Gas *gas = world->gas;
    gas->rescan |= gas->edges != world->edges;
    masks_update(world);
    gas->retired.count = 0;
    for (int i = 0; gas->rescan && i < gas->pockets.count; i++)
        retire(world, &gas->pockets.items[i]);
    gas->rescan = false;
    if (gas->count) retire_reshaped(world);
    remeasure_refilled(world, cause);

    find_pockets(world);
    bool matters = false;
    for (int i = 0; i < gas->retired.count; i++)
        matters |= is_sealed(retired_pocket(gas, i)) || !is_ordinary(retired_pocket(gas, i)->state);
    for (int i = 0; i < gas->retired.count; i++) {
        Pocket *old = retired_pocket(gas, i);
        for (int word = 0; matters && word < old->word_count; word++)
            hand_down(world, old, old->words[word]);
        if (old->state.pressure) pocket_wake(world, old);
        masks_follow_heat(world, old, false);
        pocket_remove(world, old);
    }
    for (int i = 0; i < gas->fresh.count; i++) {
        Pocket *pocket = &gas->pockets.items[gas->fresh.items[i]];
        fill_pocket(world, pocket, cause);
        pocket->disturbed |= !is_ordinary(pocket->state);
    }
}
