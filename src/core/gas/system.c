// A tick of the trapped gas. It presses on things at the start, and follows them at the end.
#include "core/system.h"

#include "core/gas/burst.h"
#include "core/gas/measure.h"
#include "core/gas/piston.h"
#include "core/gas/relabel.h"
#include "core/gas/save.h"
#include "core/gas/surge.h"
#include "core/gas/vent.h"

// With no solid there is no roof, and so no pocket.
static bool prepare(World *world) {
    if (world->gas) return true;
    if (world->pressure_off || !(world->phases & phase_bit(TRAIT_SOLID))) return false;
    world->gas = gas_new(world);
    world->out_of_memory |= !world->gas;
    return world->gas;
}

// Wakes whatever may act on a change of the pockets.
static void announce(World *world) {
    Gas *gas = world->gas;
    if (!gas->changed) return;
    gas->changed = false;
    pockets_list(world);
    for (Pocket *pocket = gas->pockets.items;
         pocket && pocket < gas->pockets.items + gas->pockets.count; pocket++) {
        if (pocket->disturbed) pocket_wake(world, pocket);
        pocket->disturbed = false;
    }
}

static void press(World *world) {
    world->releases.count = 0;
    world->notes_gas = !world->pressure_off;
    if (!prepare(world)) return;
    Gas *gas = world->gas;
    pockets_update(world, CHANGE_UNKNOWN);
    announce(world);
    gas->cells_pressed = 0;
    pistons_press(world);
    pockets_strain_walls(world);
    pockets_vent(world);
    announce(world);
}

// A pocket always pays for the liquid that it moves, or it could drive a flow for ever. But a small
// one gains nothing from liquid, and so floods. Nor does any from the last steps of a pool that
// settles, which would overshoot for ever.
static void follow_liquid(World *world, Pocket *pocket) {
    const int before = pocket->state.pressure;
    const bool gains = pocket->volume >= LEAST_VOLUME &&
                       llabs(pocket->displaced) > 2 * max_int(pocket->surface, 1);
    if (!gains && pocket->displaced * before >= 0) return;
    pocket_compress(world, pocket, pocket->displaced, pocket->surface * LIQUID_CUSHION);
    if (!gains && sign_of(pocket->state.pressure) != sign_of(before)) pocket->state.pressure = 0;
}

// Applies what the other systems have gathered on a pocket in this tick.
static void settle(World *world, Pocket *pocket) {
    follow_liquid(world, pocket);
    if (pocket->pumped) pocket_add_gas(world, pocket, pocket->pumped);
    if (pocket->breathed) {
        const int64_t share = pocket->breathed * (WHOLE_SHARE / AMOUNT_FULL);
        const int64_t spent = pocket->state.spent + share / max_int(pocket->volume, 1);
        pocket->state.spent = (int)clamp_int64(spent, 0, WHOLE_SHARE);
        pocket->disturbed = world->gas->changed = true;
    }
    pocket->displaced = pocket->pumped = pocket->breathed = 0;
}

// Only vapour that boiled here can condense, so painted or cloned steam leaves no vacuum.
static void apply_release(World *world, GasRelease release) {
    int y = release.y;
    Pocket *pocket = world->gas->count ? pocket_above(world, release.x, &y, world->height) : NULL;
    if (!is_sealed(pocket) && release.amount > 0) world->gas->surged |= surge_from(world, release);
    if (!pocket) return;
    pocket_refresh(world, pocket);
    const int64_t before = absolute_pressure(pocket);
    int64_t vapour = before * pocket->state.vapour / WHOLE_SHARE;
    pocket_add_gas(world, pocket, release.amount);
    if (absolute_pressure(pocket) < before - vapour)
        pocket_set_pressure(world, pocket, before - vapour);
    if (absolute_pressure(pocket) == before) return;
    if (release.is_vapour) vapour += absolute_pressure(pocket) - before;
    pocket->state.vapour = (int)(vapour * WHOLE_SHARE / absolute_pressure(pocket));
}

static void apply_releases(World *world, int sign) {
    for (int i = 0; i < world->releases.count; i++)
        if (sign_of(world->releases.items[i].amount) == sign)
            apply_release(world, world->releases.items[i]);
}

// Returns whether it changed.
static bool warm_up(World *world, Pocket *pocket) {
    enum { TICKS = 32 }; // in which it goes most of the way
    const int gap = pocket->wall_warmth - pocket->state.warmth;
    if (!gap) return false;
    const int64_t before = whole_temperature(pocket);
    pocket->state.warmth += abs(gap) < DEGREE / 4 ? gap : gap / TICKS + sign_of(gap) * DEGREE / 8;
    pocket_follow_temperature(world, pocket, before);
    return pocket->disturbed = world->gas->changed = true;
}

static void warm_all(World *world) {
    Gas *gas = world->gas;
    if (!gas->warming) return;
    gas->warming = false;
    for (int i = 0; i < gas->pockets.count; i++)
        gas->warming |= warm_up(world, &gas->pockets.items[i]);
}

static void follow(World *world) {
    world->notes_gas = false;
    if (!prepare(world)) return;
    Gas *gas = world->gas;
    for (int i = 0; gas->unsettled && i < gas->pockets.count; i++)
        settle(world, &gas->pockets.items[i]);
    gas->unsettled = false;
    // Each is applied while its cell is gas, and so part of a pocket.
    apply_releases(world, -1);
    pockets_update(world, CHANGE_TICK);
    apply_releases(world, 1);
    // Liquid that is thrown up is no longer a shower.
    if (gas->surged) pockets_update(world, CHANGE_TICK);
    gas->surged = false;
    warm_all(world);
    announce(world);
}

static void release(World *world) {
    gas_free(world->gas);
    world->gas = NULL;
    free(world->releases.items);
    world->releases.items = NULL;
    world->releases.capacity = 0;
    world->pressure_off = false;
}

bool world_has_pressure(const World *world) {
    return !world->pressure_off;
}

void world_set_pressure(World *world, bool on) {
    if (on == world_has_pressure(world)) return;
    release(world);
    world->pressure_off = !on;
    world_wake_all(world);
}

const System gas_press_system = {.step = press};

const System gas_system = {
    .step = follow,
    .tag = "GASP",
    .write = gas_write,
    .read = gas_read,
    .resized = gas_resized,
    .release = release,
};
