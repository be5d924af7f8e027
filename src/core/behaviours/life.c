// Rules for things that grow and things that roam.
#include "core/rules/rule.h"

enum { MAX_REACH = 16, TUNNEL_SPACING = 3 };

static const Offset below = {0, -1}, above = {0, 1};

static bool is_fluid(const Site *site, Offset at) {
    return site_material(site, at)->phase <= PHASE_LIQUID && site_reaches(site, at);
}

// Counts what matches within reach of the neighbour at `step`, beside it or beyond it. Growing or
// digging only where that is clear makes branches with gaps between them.
static int count_ahead(const Site *site, Offset step, int reach, Selector selector) {
    reach = min_int(reach, MAX_REACH);
    int count = 0;
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            const Offset at = {step.x + x, step.y + y};
            count += x * step.x + y * step.y >= 0 && site_reaches(site, at) &&
                     site_matches(site, at, selector);
        }
    return count;
}

static bool is_within(const Site *site, int reach, Selector selector) {
    reach = min_int(reach, MAX_REACH);
    for (int y = -reach; y <= 1; y++)
        for (int x = -reach; x <= reach; x++)
            if (site_reaches(site, (Offset){x, y}) && site_matches(site, (Offset){x, y}, selector))
                return true;
    return false;
}

// On soil, becomes a shoot if there is water within reach. Each try costs a life; with none left
// it sleeps until water touches it.
static bool sprout(Site *site, const Behaviour *behaviour) {
    const Selector soil = behaviour->materials[0], water = behaviour->materials[1];
    if (!site_matches(site, below, soil)) return false;
    const unsigned life = site_aux(site);
    const bool wet = site_touches(site, water);
    if ((!wet && life == 0) || !site_chance(site, behaviour->chance)) return false;
    if (!wet && !is_within(site, behaviour->numbers[0], water)) {
        site_remember(site, life - 1);
        return false;
    }
    Cell shoot = cell_turned(site->world, site->x, site->y, (Kind)behaviour->materials[2]);
    shoot.aux -= (uint16_t)site_random(site, shoot.aux / 2U + 1);
    site_set(site, HERE, shoot);
    return true;
}

static void blossom(Site *site, Kind flower) {
    static const Offset petals[] = {{0, 1}, {-1, 2}, {0, 2}, {1, 2}, {0, 3}};
    Cell petal = world_fresh(site->world, flower, site->x, site->y);
    for (size_t i = 0; i < sizeof petals / sizeof *petals; i++)
        if (site_is_free(site, petals[i])) site_set(site, petals[i], petal);
}

// A tip climbs as many cells as it has life, with a leaf now and then, and ends in a flower.
static bool grow(Site *site, const Behaviour *behaviour) {
    Cell tip = site_get(site, HERE);
    if (tip.aux == 0 || !site_chance(site, behaviour->chance)) return false;
    site_remember(site, 0);
    if (--tip.aux == 0) {
        blossom(site, (Kind)behaviour->materials[0]);
        return false;
    }
    const int side = site_random(site, 2) ? 1 : -1;
    const bool leans = site_random(site, 6) == 0 || !is_fluid(site, above);
    const Offset next = {leans ? side : 0, 1}, leaf = {side, 0};
    // It pushes up through loose things, seeds too, but not through a solid.
    if (site_material(site, next)->phase != PHASE_SOLID &&
        site_material(site, above)->phase != PHASE_SOLID)
        site_set(site, next, tip);
    tip.aux = 0;
    if (site_random(site, 4) == 0 && site_is_free(site, leaf)) site_set(site, leaf, tip);
    return false;
}

// Drinks a neighbour and grows in its place, unless more of its own lies within a reach ahead.
// Each crowded try costs a life, which comes back in a dry spell: so it branches, and then rests.
static bool creep(Site *site, const Behaviour *behaviour) {
    unsigned wet = 0;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        if (!site_matches(site, at, behaviour->materials[0])) continue;
        if (direction % 2 == 0 || is_fluid(site, (Offset){at.x, 0}) ||
            is_fluid(site, (Offset){0, at.y}))
            wet |= 1U << direction;
    }
    const unsigned life = site_aux(site);
    Offset at;
    if (!site_pick(site, wet, &at))
        site_remember(site, (unsigned)site->material->life);
    else if (life == 0 || !site_chance(site, behaviour->chance))
        return false;
    else if (count_ahead(site, at, behaviour->numbers[0], site->kind) > 0)
        site_remember(site, life - 1);
    else
        site_put(site, at, site_get(site, at).amount >= AMOUNT_FULL / 4 ? site->kind : KIND_AIR);
    return false;
}

// Leaps from wherever it stands, at up to a speed.
static bool hop(Site *site, const Behaviour *behaviour) {
    if (site_material(site, below)->phase == PHASE_GAS || !site_chance(site, behaviour->chance))
        return false;
    site_set(site, HERE, site_toss(site, site_get(site, HERE), behaviour->numbers[0]));
    return false;
}

// A meal restores its life, and so many meals in a hundred leave a young one.
static bool eat(Site *site, const Behaviour *behaviour) {
    Offset food;
    if (!site_find(site, behaviour->materials[0], &food) || !site_chance(site, behaviour->chance))
        return false;
    const bool breeds = (int)site_random(site, 100) < behaviour->numbers[0];
    site_put(site, food, breeds ? site->kind : KIND_AIR);
    site_remember(site, (unsigned)site->material->life);
    return false;
}

// Of the world's own edges, only the floor gives one.
static bool has_foothold(const Site *site, Offset place) {
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = offset_plus(place, direction_offset(direction), 1);
        if (site_material(site, at)->phase >= PHASE_POWDER && site_kind(site, at) != site->kind &&
            (site_reaches(site, at) || site->y + at.y < 0))
            return true;
    }
    return false;
}

static bool fall(const Site *site) {
    site_stay_awake(site);
    if (site_material(site, below)->phase != PHASE_GAS) return false;
    site_move(site, below);
    return true;
}

static bool can_dig(const Site *site, Offset at, Selector ground) {
    const bool inland = site_reaches(site, (Offset){at.x - 1, at.y - 1}) &&
                        site_reaches(site, (Offset){at.x + 1, at.y});
    return inland && site_matches(site, at, ground) &&
           count_ahead(site, at, TUNNEL_SPACING, KIND_AIR) <= TUNNEL_SPACING - 1;
}

// Walks on any surface and digs through the ground. Its aux is its heading.
static bool tunnel(Site *site, const Behaviour *behaviour) {
    if (!has_foothold(site, HERE) && fall(site)) return true;
    if (!site_chance(site, behaviour->chance)) return false;
    unsigned heading = site_aux(site) & ~1U;
    for (int tries = 0; tries < 4; tries++) {
        if (tries > 0 || site_random(site, 4) == 0) heading += site_random(site, 2) ? 2 : 6;
        const Offset ahead = direction_offset(heading);
        if (site_random(site, 3) == 0 && can_dig(site, ahead, behaviour->materials[0]))
            site_put(site, ahead, KIND_AIR);
        if (site_material(site, ahead)->phase != PHASE_GAS || !has_foothold(site, ahead)) continue;
        site_remember(site, heading % DIRECTIONS);
        site_move(site, ahead);
        return true;
    }
    return false;
}

static bool is_deep(const Site *site, Offset at, Selector water) {
    return site_matches(site, at, water) && site_get(site, at).amount > AMOUNT_FULL * 3 / 4;
}

// Swims to and fro. Out of water it falls, flaps, and after so many ticks dies. Its aux is the
// ticks that it has gasped, doubled, plus one if it faces left.
static bool swim(Site *site, const Behaviour *behaviour) {
    const Selector water = behaviour->materials[0];
    const bool wet = site_touches(site, water);
    const unsigned gasps = wet ? 0 : site_aux(site) / 2 + 1;
    if ((int)gasps > behaviour->numbers[0]) {
        site_turn(site, HERE, (Kind)behaviour->materials[1]);
        return true;
    }
    const bool moves = site_chance(site, behaviour->chance);
    const unsigned leftward = (site_aux(site) & 1) ^ (moves && site_random(site, 24) == 0);
    site_remember(site, gasps * 2 + leftward);
    if (fall(site)) return true;
    if (!moves) return false;

    Offset to = {leftward ? -1 : 1, 0};
    if (site_random(site, 4) == 0) to = site_random(site, 2) ? above : below;
    if (site_kind(site, above) == KIND_AIR && site_matches(site, below, water)) to = below;
    if (wet ? is_deep(site, to, water) : site_is_free(site, to)) {
        site_move(site, to);
        return true;
    }
    if (to.x != 0) site_remember(site, gasps * 2 + !leftward);
    return false;
}

const Rule life_rules[] = {
    {{"sprout", "ssnm"}, sprout, EVERY_TICK}, {{"grow", "m"}, grow, EVERY_TICK},
    {{"creep", "sn"}, creep, EVERY_TICK},     {{"hop", "n"}, hop, EVERY_TICK},
    {{"eat", "sn"}, eat, NEAR_MATERIAL},      {{"tunnel", "s"}, tunnel, EVERY_TICK},
    {{"swim", "snm"}, swim, EVERY_TICK},      {.act = NULL},
};
