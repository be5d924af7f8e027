// Fire. A flame lights fuel that can get air. Light fuel becomes a flame itself; the rest becomes
// something that burns in place, gives off flames, and turns back into fuel if it is put out.
#include "core/air/air.h"
#include "core/heat/fuel.h"
#include "core/heat/heat.h"
#include "core/rules/rule.h"

enum { DOUSED_HEAT = 60, SMOTHER_CHANCE = CERTAIN / 5 };

static bool flame(Site *site, const Behaviour *behaviour) {
    (void)behaviour;
    World *world = site->world;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        const Material *fuel = site_material(site, at);
        if (!fuel->flammability || !site_rolls(site, fuel->flammability) ||
            site_is_screened(site, at))
            continue;
        const int x = site->x + at.x, y = site->y + at.y;
        if (fuel->oxidiser || cell_breathes(world, x, y) ||
            (site->material->phase == PHASE_GAS && cell_breathes(world, site->x, site->y)))
            cell_ignite(world, x, y);
    }
    return false;
}

// Back to the fuel that it was, too cool to light again.
static void go_out(const Site *site, Kind otherwise) {
    const Kind fuel = site_get(site, HERE).holds;
    Cell cell = cell_turned(site->world, site->x, site->y, fuel != KIND_AIR ? fuel : otherwise);
    cell.heat = DOUSED_HEAT;
    site_set(site, HERE, cell);
}

// Gives off flames for as many ticks as it has life, then leaves remains so many times in a
// hundred.
static bool burn(Site *site, const Behaviour *behaviour) {
    const Kind flames = (Kind)behaviour->materials[0], remains = (Kind)behaviour->materials[1];
    const unsigned life = site_aux(site), ticks = CERTAIN / behaviour->chance;
    if (life <= ticks) {
        const bool leaves = (int)site_random(site, 100) < behaviour->numbers[0];
        site_turn(site, HERE, leaves ? remains : flames);
        return true;
    }
    if (site_rolls(site, SMOTHER_CHANCE) && !cell_breathes(site->world, site->x, site->y) &&
        !site_touches(site, flames)) {
        go_out(site, remains);
        return true;
    }
    site_remember(site, life - ticks);
    heat_set(site->world, site->x, site->y, site->material->heat);
    Offset side;
    if (site_find(site, KIND_AIR, &side)) site_put(site, side, flames);
    return false;
}

// Makes an updraught.
static bool draught(Site *site, const Behaviour *behaviour) {
    air_stir(site->world, site->x, site->y, 0, clamp_int(behaviour->numbers[0], -100, 100));
    return false;
}

// Goes out at the touch of something.
static bool douse(Site *site, const Behaviour *behaviour) {
    Offset side;
    if (!site_find(site, behaviour->materials[0], &side) || !site_chance(site, behaviour->chance))
        return false;
    go_out(site, (Kind)behaviour->materials[1]);
    return true;
}

const Rule fire_rules[] = {
    {{"flame", ""}, flame, NEAR_FUEL},
    {{"burn", "mmn"}, burn, BY_CHANCE},
    {{"draught", "n"}, draught, BY_CHANCE},
    {{"douse", "sm"}, douse, NEAR_MATERIAL},
    {.act = NULL},
};
