// Fire. A flame lights fuel that can get air. Light fuel becomes a flame itself; the rest becomes
// something that burns in place, gives off flames, and turns back into fuel if it is put out.
#include "core/air/air.h"
#include "core/heat/fuel.h"
#include "core/heat/heat.h"
#include "core/rules/rule.h"

enum {
    DOUSED_HEAT = 60,
    SMOTHER_CHANCE = CERTAIN / 5,
    LICK = 4, // how far down a new flame reaches
    LICK_TRIES = 6,
    SOAK = 3, // how far down through fuel water puts a fire out
};

// A flame can bring its own air to the fuel.
static void kindle(const Site *site, Offset at) {
    if (fuel_breathes(site, at) ||
        (site->material->phase == PHASE_GAS && fuel_breathes(site, HERE)))
        fuel_light(site, at);
}

static bool flame(Site *site, const Behaviour *behaviour) {
    (void)behaviour;
    for (unsigned fuels = site_where(site, AROUND, fuel_is_at); fuels;) {
        const Offset at = direction_offset(direction_take(&fuels));
        if (site_rolls(site, site_material(site, at)->flammability) && !site_is_screened(site, at))
            kindle(site, at);
    }
    return false;
}

// A flame that is put just over fuel is meant to light it, though it rises at once. The rows below
// have had their turn, so this sets off nothing in this pass.
static void lick(Site *site) {
    for (int x = -1; x <= 1; x++) {
        Offset at = {x, 0};
        while (at.y > -LICK && site_phase(site, at) == PHASE_GAS && !fuel_is_at(site, at)) at.y--;
        if (at.y < 0 && site_rolls(site, LICK_TRIES * site_material(site, at)->flammability))
            kindle(site, at);
    }
}

// Loses life, and with none left leaves remains so many times in a hundred. A flame that came from
// no fuel first licks what is under it.
static bool flicker(Site *site, const Behaviour *behaviour) {
    const int life = (int)site_aux(site, HERE);
    if (life == site->material->life && site_holds(site, HERE) == KIND_AIR) lick(site);
    if (life > 1) {
        site_remember(site, life - 1);
        return false;
    }
    const bool leaves = site_percent(site, behaviour->numbers[0]);
    site_turn(site, HERE, leaves ? behaviour_kind(behaviour, 0) : KIND_AIR);
    return true;
}

// Back to the fuel that it was, too cool to light again.
static void go_out(const Site *site, Kind otherwise) {
    const Kind fuel = site_holds(site, HERE);
    Cell cell = site_turned(site, HERE, fuel != KIND_AIR ? fuel : otherwise);
    cell.heat = DOUSED_HEAT;
    site_set(site, HERE, cell);
}

// Gives off flames for as many ticks as it has life, then leaves remains so many times in a
// hundred.
static bool burn(Site *site, const Behaviour *behaviour) {
    const Kind flames = behaviour_kind(behaviour, 0), remains = behaviour_kind(behaviour, 1);
    const unsigned life = site_aux(site, HERE), ticks = CERTAIN / behaviour->chance;
    if (life <= ticks) {
        site_turn(site, HERE, site_percent(site, behaviour->numbers[0]) ? remains : flames);
        return true;
    }
    Offset side;
    if (site_pick(site, site_where(site, SIDES, site_is_free), &side)) {
        Cell cell = site_fresh(site, side, flames);
        cell.holds = site_holds(site, HERE);
        site_set(site, side, cell);
    } else if (site_rolls(site, SMOTHER_CHANCE) && !fuel_breathes(site, HERE) &&
               !site_matching(site, AROUND, flames)) {
        go_out(site, remains);
        return true;
    }
    site_remember(site, life - ticks);
    heat_set(site->world, site->x, site->y, site->material->heat);
    return false;
}

static bool draught(Site *site, const Behaviour *behaviour) {
    air_lift(site->world, site->x, site->y, clamp_int(behaviour->numbers[0], 0, 100));
    return false;
}

// Goes out at the touch of something, or when that lies on the fuel just above.
static bool douse(Site *site, const Behaviour *behaviour) {
    const Selector water = behaviour->materials[0];
    Offset top = ABOVE;
    while (top.y < SOAK && (fuel_is_at(site, top) || site_kind(site, top) == site->kind)) top.y++;
    if (!site_matches(site, top, water) && !site_matching(site, SIDES, water)) return false;
    go_out(site, behaviour_kind(behaviour, 1));
    return true;
}

const Rule fire_rules[] = {
    {{"flame", ""}, flame, NEAR_FUEL},   {{"flicker", "mn"}, flicker, BY_CHANCE},
    {{"burn", "mmn"}, burn, BY_CHANCE},  {{"draught", "n"}, draught, BY_CHANCE},
    {{"douse", "sm"}, douse, BY_CHANCE}, {.act = NULL},
};
