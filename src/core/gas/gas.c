#include "core/gas/gas.h"

#include "core/cell.h"
#include "core/gas/measure.h"
#include "core/gas/relabel.h"
#include "core/workers.h"

enum {
    DEEPEST_BUBBLE = 64, // that is counted as part of the pocket over it
};

int world_pressure(const World *world, int x, int y) {
    const Pocket *pocket = pocket_at(world, x, y);
    return pocket ? pocket->state.pressure : 0;
}

int world_oxygen(const World *world, int x, int y) {
    const Pocket *pocket = pocket_at(world, x, y);
    return pocket ? (WHOLE_SHARE - pocket->state.spent) * 100 / WHOLE_SHARE : 100;
}

GasLoad gas_load(const World *world, int x, int bottom, int top) {
    const Gas *gas = world->gas;
    int y = bottom;
    x = wrap_x(world, x);
    const Pocket *pocket =
        gas->count && is_inside(world, x, y)
            ? pocket_above(world, x, &y, gas->active.count ? top + DEEPEST_BUBBLE : top)
            : NULL;
    if (!pocket) return (GasLoad){.y = -1};
    if (!is_sealed(pocket)) return (GasLoad){pocket->state.pressure, 0, -1};
    if (pocket->volume < LEAST_VOLUME && !pocket->state.pressure) return (GasLoad){.y = -1};
    const int room = max_int(max_int(pocket->volume, pocket->surface * LIQUID_CUSHION), 1);
    return (GasLoad){pocket->state.pressure,
                     (int)(absolute_pressure(pocket) * max_int(pocket->surface, 1) / room), y};
}

typedef struct {
    Pocket *pocket;
    int amount;
} PocketAmount;

static void count_displaced(World *world, const void *argument) {
    const PocketAmount *displaced = argument;
    displaced->pocket->displaced += displaced->amount;
    world->gas->unsettled = true;
}

void gas_displace(World *world, int x, int y, int amount) {
    const PocketAmount displaced = {pocket_at(world, x, y), amount};
    if (amount && is_sealed(displaced.pocket)) CHANGE_SHARED(world, count_displaced, displaced);
}

static void list_release(World *world, const void *release) {
    (void)GAS_ADD(world, world->releases, *(const GasRelease *)release);
}

static void add_release(World *world, GasRelease release) {
    if (world->notes_gas && is_inside(world, release.x, release.y))
        CHANGE_SHARED(world, list_release, release);
}

void gas_release(World *world, int x, int y, int amount) {
    add_release(world, (GasRelease){x, y, amount, false});
}

void gas_evaporate(World *world, int x, int y, int amount) {
    add_release(world, (GasRelease){x, y, amount, true});
}

static int64_t pressure_with(const Pocket *pocket, int64_t more) {
    if (!is_sealed(pocket)) return 0;
    return pocket->state.pressure + more * ATMOSPHERE / ((int64_t)pocket->volume * AMOUNT_FULL);
}

static bool is_within(const Pocket *source, int64_t taken, const Pocket *target, int64_t given,
                      int limit) {
    const int64_t left = pressure_with(source, -taken);
    return left > MIN_GAS_PRESSURE && pressure_with(target, given) - left <= limit;
}

static bool can_be_pumped(const World *world, Point at, const Pocket *pocket) {
    return pocket ? pocket->volume >= LEAST_VOLUME || !is_sealed(pocket)
                  : is_open_air(world, at.x, at.y);
}

bool gas_transfer(World *world, Point from, Point to, int limit, bool acts) {
    Pocket *source = pocket_at(world, from.x, from.y), *target = pocket_at(world, to.x, to.y);
    if (source == target || (!is_sealed(source) && !is_sealed(target)) ||
        !can_be_pumped(world, from, source) || !can_be_pumped(world, to, target))
        return false;
    pocket_refresh(world, source);
    pocket_refresh(world, target);
    // Smaller steps come closer to the limit, down to one that would change no pressure.
    const int volume = max_int(source ? source->volume : 0, target ? target->volume : 0);
    const int least = max_int(volume / (ATMOSPHERE / AMOUNT_FULL) + 1, AMOUNT_FULL / 64);
    const int64_t taken = source ? -source->pumped : 0, given = target ? target->pumped : 0;
    for (int amount = max_int(2 * AMOUNT_FULL, least); amount >= least; amount /= 2) {
        if (!is_within(source, taken + amount, target, given + amount, limit)) continue;
        if (!acts) return true;
        if (source) source->pumped -= amount;
        if (target) target->pumped += amount;
        return world->gas->unsettled = true;
    }
    return false;
}

bool gas_is_sealed_near(const World *world, int y) {
    return world->gas && world->gas->rows[y].sealed_pockets;
}

bool gas_has_spent(const World *world) {
    return world->gas && world->gas->spent_count;
}

bool gas_is_spent(const World *world, int x, int y) {
    const Pocket *pocket = pocket_at(world, x, y);
    return pocket && pocket->state.spent == WHOLE_SHARE;
}

static void count_breath(World *world, const void *argument) {
    const PocketAmount *breath = argument;
    breath->pocket->breathed += breath->amount;
    world->gas->unsettled = true;
}

bool gas_breathe(World *world, int x, int y, int amount) {
    Gas *gas = world->gas;
    if (!gas || !gas->sealed_count || !world->notes_gas) return false;
    Pocket *pocket = pocket_at(world, x, y);
    if (!is_sealed(pocket) || (amount > 0 && pocket->volume < LEAST_VOLUME)) return false;
    const PocketAmount breath = {pocket, amount};
    CHANGE_SHARED(world, count_breath, breath);
    return true;
}

bool gas_lacks_oxygen(const World *world, int x, int y, int amount) {
    const Pocket *pocket = pocket_at(world, x, y);
    if (!pocket || !pocket->state.spent) return false;
    const int64_t room = (int64_t)pocket->volume * AMOUNT_FULL;
    const int64_t used = room * pocket->state.spent / WHOLE_SHARE + min_int64(pocket->breathed, 0);
    return used >= min_int64(amount, room);
}

// Ordinary air stays ordinary whatever is done to it, so then the next tick is soon enough.
static void follow_edit(World *world, ChangeCause cause) {
    if (!world->gas || !world->gas->active.count) return;
    pockets_update(world, cause);
    pockets_list(world);
    world->gas->changed = true;
}

int gas_count_sealed(const World *world) {
    return world->gas ? world->gas->sealed_count : 0;
}

int gas_cells_pressed(const World *world) {
    return world->gas ? world->gas->cells_pressed : 0;
}

void gas_before_edit(World *world) {
    follow_edit(world, CHANGE_UNKNOWN);
}

void gas_after_edit(World *world) {
    follow_edit(world, CHANGE_EDIT);
}
