// Rules that make, copy, age and remove matter.
#include "core/heat/heat.h"
#include "core/rules/rule.h"

// Puts a material in the air at its side.
static bool emit(Site *site, const Behaviour *behaviour) {
    Offset side;
    if (site_meets(site, KIND_AIR, behaviour->chance, &side))
        site_put(site, side, behaviour_kind(behaviour, 0));
    return false;
}

// Throws a material upward, from the top of whatever lies on it. It melts through its own crust.
static bool spout(Site *site, const Behaviour *behaviour) {
    const Kind kind = behaviour_kind(behaviour, 0);
    const Material *cover = site_material(site, ABOVE);
    if (cover->phase == PHASE_SOLID && cover->above.into != kind) return false;
    if (!site_chance(site, behaviour->chance)) return false;
    Offset outlet;
    if (site_find_outlet(site, &outlet) || site_material(site, outlet)->above.into == kind) {
        const Cell cell = site_fresh(site, HERE, kind);
        site_set(site, outlet, site_toss(site, cell, behaviour->numbers[0]));
    }
    return false;
}

// Turns into another material at any moment.
static bool become(Site *site, const Behaviour *behaviour) {
    site_turn(site, HERE, behaviour_kind(behaviour, 0));
    return true;
}

// Loses life, and with none left turns into another material.
static bool decay(Site *site, const Behaviour *behaviour) {
    const unsigned life = site_aux(site, HERE);
    if (life > 1)
        site_remember(site, life - 1);
    else
        site_turn(site, HERE, behaviour_kind(behaviour, 0));
    return life <= 1;
}

// Returns to its material's own heat.
static bool hold(Site *site, const Behaviour *behaviour) {
    (void)behaviour;
    heat_set(site->world, site->x, site->y, site->material->heat);
    return false;
}

// Turns into another material under the sky, or beside more of that one.
static bool gather(Site *site, const Behaviour *behaviour) {
    return site_chance(site, behaviour->chance) && become(site, behaviour);
}

static bool drain(Site *site, const Behaviour *behaviour) {
    for (unsigned sides = site_where(site, SIDES, site_is_loose); sides;) {
        const Offset side = direction_offset(direction_take(&sides));
        if (site_chance(site, behaviour->chance)) site_put(site, side, KIND_AIR);
    }
    return false;
}

// What a blank clone is to copy: what its fellows do, or else something loose that touches it.
static Kind find_model(Site *site) {
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        const Kind model = site_kind(site, at) == site->kind ? site_holds(site, at) : KIND_AIR;
        if (model != KIND_AIR) return model;
    }
    Offset side;
    return site_pick(site, site_where(site, SIDES, site_is_loose), &side) ? site_kind(site, side)
                                                                          : KIND_AIR;
}

static bool copy(Site *site, const Behaviour *behaviour) {
    Cell cell = site_get(site, HERE);
    if (cell.holds != KIND_AIR)
        return emit(site, &(Behaviour){.chance = behaviour->chance, .materials = {cell.holds}});
    cell.holds = find_model(site);
    if (cell.holds != KIND_AIR) site_set(site, HERE, cell);
    return false;
}

static bool is_foreign_matter(const Site *site, Offset at) {
    return site_kind(site, at) != site->kind && site_phase(site, at) != PHASE_GAS &&
           site_reaches(site, at);
}

// Eats anything but gas, itself and what is proof against it. So many bites use up a full cell.
static bool corrode(Site *site, const Behaviour *behaviour) {
    unsigned sides = site_where(site, SIDES, is_foreign_matter);
    sides &= ~site_matching(site, sides, behaviour->materials[0]);
    Offset side;
    if (!site_pick(site, sides, &side) || !site_chance(site, behaviour->chance)) return false;

    const int bites = max_int(behaviour->numbers[0], 1);
    const uint16_t cost = (uint16_t)((AMOUNT_FULL + bites - 1) / bites);
    Cell cell = site_get(site, HERE);
    if (site_random(site, cost) < cell.amount) site_put(site, side, KIND_AIR);
    if (cell.amount <= cost) {
        site_turn(site, HERE, behaviour_kind(behaviour, 1));
        return true;
    }
    cell.amount -= cost;
    site_set(site, HERE, cell);
    return false;
}

const Rule matter_rules[] = {
    {{"emit", "m"}, emit, EVERY_TICK},         {{"spout", "mn"}, spout, EVERY_TICK},
    {{"become", "m"}, become, BY_CHANCE},      {{"decay", "m"}, decay, BY_CHANCE},
    {{"hold", ""}, hold, BY_CHANCE},           {{"gather", "m"}, gather, NEAR_OR_SKY},
    {{"drain", ""}, drain, EVERY_TICK},        {{"clone", ""}, copy, EVERY_TICK},
    {{"corrode", "snm"}, corrode, EVERY_TICK}, {.act = NULL},
};
