// Rules for things that roam.
#include "core/rules/rule.h"

enum { TUNNEL_SPACING = 3 };

// Leaps from wherever it stands, at up to a speed.
static bool hop(Site *site, const Behaviour *behaviour) {
    if (site_phase(site, BELOW) == PHASE_GAS || !site_chance(site, behaviour->chance)) return false;
    site_set(site, HERE, site_toss(site, site_get(site, HERE), behaviour->numbers[0]));
    return false;
}

// A meal restores its life, and so many meals in a hundred leave a young one.
static bool eat(Site *site, const Behaviour *behaviour) {
    Offset food;
    if (!site_meets(site, behaviour->materials[0], behaviour->chance, &food)) return false;
    const bool breeds = site_percent(site, behaviour->numbers[0]);
    site_put(site, food, breeds ? site->kind : KIND_AIR);
    site_remember(site, (unsigned)site->material->life);
    return false;
}

// Of the world's own edges, only the floor gives one.
static bool has_foothold(const Site *site, Offset place) {
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = offset_plus(place, direction_offset(direction), 1);
        if (site_phase(site, at) >= PHASE_POWDER && site_kind(site, at) != site->kind &&
            (site_reaches(site, at) || site->y + at.y < 0))
            return true;
    }
    return false;
}

static bool fall(const Site *site) {
    site_stay_awake(site);
    if (site_phase(site, BELOW) != PHASE_GAS) return false;
    site_swap(site, HERE, BELOW);
    return true;
}

static bool can_dig(const Site *site, Offset at, Selector ground) {
    const bool inland = site_reaches(site, (Offset){at.x - 1, at.y - 1}) &&
                        site_reaches(site, (Offset){at.x + 1, at.y});
    return inland && site_matches(site, at, ground) &&
           site_count_ahead(site, at, TUNNEL_SPACING, KIND_AIR) <= TUNNEL_SPACING - 1;
}

// Walks on any surface, digs through the ground, and pushes through powder, where no tunnel would
// stand. Its aux is its heading.
static bool tunnel(Site *site, const Behaviour *behaviour) {
    if (!has_foothold(site, HERE) && fall(site)) return true;
    if (!site_chance(site, behaviour->chance)) return false;
    unsigned heading = site_aux(site, HERE) & ~1U;
    for (int tries = 0; tries < 4; tries++) {
        if (tries > 0 || site_random(site, 4) == 0) heading += site_random(site, 2) ? 2 : 6;
        const Offset ahead = direction_offset(heading);
        if (site_random(site, 3) == 0 && can_dig(site, ahead, behaviour->materials[0]))
            site_put(site, ahead, KIND_AIR);
        const Phase phase = site_phase(site, ahead);
        const bool burrows = phase == PHASE_POWDER && site_random(site, 4) == 0;
        if (!burrows && (phase != PHASE_GAS || !has_foothold(site, ahead))) continue;
        site_remember(site, heading % DIRECTIONS);
        site_swap(site, HERE, ahead);
        return true;
    }
    return false;
}

static bool is_deep(const Site *site, Offset at, Selector water) {
    return site_matches(site, at, water) && site_amount(site, at) > AMOUNT_FULL * 3 / 4;
}

// With nothing over its back it goes down, however thin the top of the water is.
static bool dive(const Site *site, Selector water) {
    if (site_phase(site, ABOVE) == PHASE_LIQUID || !site_matches(site, BELOW, water)) return false;
    if (site_phase(site, ABOVE) != PHASE_GAS && is_deep(site, BELOW, water)) return false;
    site_swap(site, HERE, BELOW);
    return true;
}

// Swims to and fro. Out of water it falls, flaps, and after so many ticks dies. Its aux is the
// ticks that it has gasped, doubled, plus one if it faces left.
static bool swim(Site *site, const Behaviour *behaviour) {
    const Selector water = behaviour->materials[0];
    const bool wet = site_matching(site, AROUND, water);
    const unsigned gasps = wet ? 0 : site_aux(site, HERE) / 2 + 1;
    if ((int)gasps > behaviour->numbers[0]) {
        site_turn(site, HERE, behaviour_kind(behaviour, 1));
        return true;
    }
    const bool moves = site_chance(site, behaviour->chance);
    const unsigned leftward = (site_aux(site, HERE) & 1) ^ (moves && site_random(site, 24) == 0);
    site_remember(site, gasps * 2 + leftward);
    if (fall(site) || dive(site, water)) return true;
    if (!moves) return false;

    Offset to = {leftward ? -1 : 1, 0};
    if (site_random(site, 4) == 0) to = site_random(site, 2) ? ABOVE : BELOW;
    if (wet ? is_deep(site, to, water) : site_is_free(site, to)) {
        site_swap(site, HERE, to);
        return true;
    }
    if (to.x != 0) site_remember(site, gasps * 2 + !leftward);
    return false;
}

const Rule animal_rules[] = {
    {{"hop", "n"}, hop, EVERY_TICK},
    {{"eat", "sn"}, eat, NEAR_MATERIAL},
    {{"tunnel", "s"}, tunnel, EVERY_TICK},
    {{"swim", "snm"}, swim, EVERY_TICK},
    {.act = NULL},
};
