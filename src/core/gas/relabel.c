#include "core/gas/relabel.h"

#include "core/gas/flood.h"
#include "core/gas/floor.h"
#include "core/gas/masks.h"
#include "core/gas/measure.h"

static void retire(World *world, Pocket *pocket) {
    Gas *gas = world->gas;
    if (pocket && pocket->runs && !pocket->retired)
        pocket->retired = GAS_ADD(world, gas->retired, (int)(pocket - gas->pockets.items));
}

// It does not read the pocket, which among a great many would miss the cache.
static void note_stale(World *world, Pocket *pocket) {
    if (pocket) world->gas->stale.items[pocket - world->gas->pockets.items] = true;
}

// Visits each pocket that has or touches a changed cell. Some visits are with NULL.
static void visit_near(World *world, MaskChange change, void (*visit)(World *, Pocket *)) {
    const int left = change.word * MASK_BITS, last = min_int(world->width - left, MASK_BITS) - 1;
    const uint64_t wider = change.bits | change.bits << 1 | change.bits >> 1;
    for (int y = max_int(change.y - 1, 0); y <= change.y + 1; y++)
        for (uint64_t bits = gas_word(world->gas, change.word, y)->pocket & wider; bits;)
            visit(world, pocket_of(world->gas, left + take_run(&bits), y));
    if (has_bit(change.bits, 0)) visit(world, pocket_at(world, left - 1, change.y));
    if (has_bit(change.bits, last)) visit(world, pocket_at(world, left + last + 1, change.y));
}

static bool find_pocket(World *world, int x, int y) {
    Gas *gas = world->gas;
    gas->flood.count = 0;
    flood_space(world, one_cell(x, y));
    Pocket *pocket = gas->flood.count ? pocket_add(world) : NULL;
    if (pocket) {
        pocket->roofed = one_cell(x, y);
        return GAS_ADD(world, gas->fresh, (int)(pocket - gas->pockets.items));
    }
    for (int i = 0; i < gas->flood.count; i++) run_set_labelled(gas, gas->flood.items[i], false);
    return false;
}

// Bubbles have no solid roof, so however many there are, they cost nothing.
static void flood_under_roofs(World *world, int word, int y) {
    const Gas *gas = world->gas;
    const uint64_t roof = gas_word(gas, word, y + 1)->is.solid;
    for (uint64_t bits;
         roof && (bits = flood_can_enter(gas_word(gas, word, y), FLOOD_SPACE) & roof);)
        if (!find_pocket(world, word * MASK_BITS + __builtin_ctzll(bits), y)) return;
}

static void hand_down(World *world, const Pocket *old, GasRun run) {
    EACH_WORD(run, word) {
        uint64_t bits = gas_word(world->gas, word, run.y)->pocket & run_bits(run, word);
        while (bits) {
            const int before = count_bits(bits), x = word * MASK_BITS + take_run(&bits);
            const int64_t cells = before - count_bits(bits);
            GasMixture *mixture = &pocket_of(world->gas, x, run.y)->mixture;
            mixture->pressure += cells * old->state.pressure;
            mixture->vapour += cells * old->state.vapour;
            mixture->spent += cells * old->state.spent;
            mixture->temperature += cells * whole_temperature(old);
            mixture->warmth += cells * old->state.warmth;
            mixture->cells += (int)cells;
            mixture->sealed_cells += old->temperature ? (int)cells : 0;
        }
    }
}

// The cells among which a new pocket's gas is shared.
static int count_sharers(const Pocket *pocket, ChangeCause cause) {
    if (cause != CHANGE_UNKNOWN) return pocket->mixture.cells;
    int cells = 0;
    EACH_RUN(pocket, run) cells += run->to - run->from;
    return cells;
}

static void fill_pocket(World *world, Pocket *pocket, ChangeCause cause) {
    pocket_measure(world, pocket);
    const GasMixture mixture = pocket->mixture;
    const int cells = mixture.cells ? count_sharers(pocket, cause) : 0;
    if (!cells) return;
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
    if (pocket->retired) return;
    if (is_idle(pocket)) {
        pocket->outdated = true;
        return;
    }
    const int64_t before = whole_temperature(pocket);
    pocket_measure(world, pocket);
    if (cause == CHANGE_TICK) pocket_follow_temperature(world, pocket, before);
}

// In the order in which they lie in memory.
static void remeasure_refilled(World *world, ChangeCause cause) {
    Gas *gas = world->gas;
    if (!gas->count || !gas->refilled.count) return;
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
    for (int i = 0; i < gas->retired.count; i++) pocket_unlabel(world, retired_pocket(gas, i));
    gas->edges = world->edges;
    for (int i = 0; i < gas->retired.count; i++) {
        const Pocket old = *retired_pocket(gas, i);
        EACH_RUN(&old, run) {
            EACH_WORD(*run, word) flood_under_roofs(world, word, run->y);
        }
    }
    for (int i = 0; i < gas->reshaped.count; i++) {
        const MaskChange change = gas->reshaped.items[i];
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
        MaskChange *change = &gas->reshaped.items[i];
        const MaskChange floor = {change->y, change->word, floor_cells(world, *change)};
        if (floor.bits && GAS_ADD(world, gas->floors, floor)) change->bits &= ~floor.bits;
        if (change->bits) visit_near(world, *change, retire);
    }
    for (int i = 0; i < gas->floors.count; i++) {
        const MaskChange floor = gas->floors.items[i];
        for (uint64_t bits = floor.bits; bits; bits &= bits - 1) {
            const int x = floor.word * MASK_BITS + __builtin_ctzll(bits);
            Pocket *pocket = pocket_of(gas, x, floor.y + 1);
            if (is_idle(pocket) && !pocket->retired)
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
        for (int run = 0; matters && run < old->run_count; run++)
            hand_down(world, old, old->runs[run]);
        if (old->state.pressure) pocket_wake(world, old);
        masks_follow_heat(world, old, false);
        pocket_remove(world, old);
    }
    for (int i = 0; i < gas->fresh.count; i++) {
        Pocket *pocket = &gas->pockets.items[gas->fresh.items[i]];
        fill_pocket(world, pocket, cause);
        if (!is_ordinary(pocket->state)) pocket_wake(world, pocket);
    }
}
