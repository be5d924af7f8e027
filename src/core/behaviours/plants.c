// Rules for things that grow.
#include "core/motion/motion.h"
#include "core/rules/deed.h"
#include "core/rules/rule.h"

enum { MAX_REACH = 16 };

static bool is_fluid(const Site *site, Offset at) {
    return site_phase(site, at) <= PHASE_LIQUID && site_reaches(site, at);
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
    if (!site_matches(site, BELOW, soil)) return false;
    const unsigned life = site_aux(site, HERE);
    const bool wet = site_matching(site, AROUND, water);
    if ((!wet && life == 0) || !site_chance(site, behaviour->chance)) return false;
    if (!wet && !is_within(site, behaviour->numbers[0], water)) {
        site_remember(site, life - 1);
        return false;
    }
    Cell shoot = site_turned(site, HERE, behaviour_kind(behaviour, 2));
    shoot.aux -= (uint16_t)site_random(site, shoot.aux / 2U + 1);
    site_set(site, HERE, shoot);
    return true;
}

// Under water or a roof, the tip itself is all the flower that there is room for.
static bool blossom(Site *site, Kind flower) {
    static const Offset petals[] = {{0, 1}, {-1, 2}, {0, 2}, {1, 2}, {0, 3}};
    const Cell petal = site_fresh(site, HERE, flower);
    const bool cramped = !site_is_free(site, ABOVE);
    if (cramped) site_set(site, HERE, petal);
    for (size_t i = 0; !cramped && i < sizeof petals / sizeof *petals; i++)
        if (site_is_free(site, petals[i])) site_set(site, petals[i], petal);
    return cramped;
}

// Other plants are no roof.
static bool is_roof(const Site *site, Offset at, Kind flower) {
    const Kind kind = site_kind(site, at);
    return site_phase(site, at) == PHASE_SOLID && kind != site->kind && kind != flower;
}

// A tip climbs as many cells as it has life, with a leaf now and then, and ends in a flower.
static bool grow(Site *site, const Behaviour *behaviour) {
    if (site_aux(site, HERE) == 0 || !site_chance(site, behaviour->chance)) return false;
    const Kind flower = behaviour_kind(behaviour, 0);
    Cell tip = site_get(site, HERE);
    site_remember(site, 0);
    if (--tip.aux == 0 || is_roof(site, ABOVE, flower) || is_roof(site, (Offset){0, 2}, flower))
        return blossom(site, flower);
    const int side = site_random(site, 2) ? 1 : -1;
    const bool leans = (site_random(site, 6) == 0 || !is_fluid(site, ABOVE)) &&
                       site_phase(site, (Offset){side, 1}) != PHASE_SOLID;
    const Offset next = {leans ? side : 0, 1}, leaf = {side, 0};
    // It pushes up through loose things, seeds too, but not through a solid.
    if (site_phase(site, ABOVE) != PHASE_SOLID) site_set(site, next, tip);
    tip.aux = 0;
    if (site_random(site, 4) == 0 && site_is_free(site, leaf)) site_set(site, leaf, tip);
    return false;
}

// A corner counts only if something could flow round it.
static bool is_in_touch(const Site *site, Offset at) {
    return is_fluid(site, (Offset){at.x, 0}) || is_fluid(site, (Offset){0, at.y});
}

// Drinks a neighbour and grows in its place, unless more of its own lies within a reach ahead.
// Each crowded try costs a life, which comes back in a dry spell: so it branches, and then rests.
static bool creep(Site *site, const Behaviour *behaviour) {
    unsigned wet = site_matching(site, AROUND, behaviour->materials[0]);
    if (wet) wet &= site_where(site, AROUND, is_in_touch);
    const unsigned life = site_aux(site, HERE);
    Offset at;
    if (!site_pick(site, wet, &at))
        site_remember(site, (unsigned)site->material->life);
    else if (life == 0 || !site_chance(site, behaviour->chance))
        return false;
    else if (site_count_ahead(site, at, min_int(behaviour->numbers[0], MAX_REACH), site->kind))
        site_remember(site, life - 1);
    else
        site_put(site, at, site_amount(site, at) >= AMOUNT_FULL / 4 ? site->kind : KIND_AIR);
    return false;
}

// How much liquid would flow from one side to the far side of a row of these. That is within a run,
// so any change there wakes this cell.
static int seepage(const Site *site, Offset from, Offset *to) {
    if (site_phase(site, from) != PHASE_LIQUID) return 0;
    *to = site_beyond(site, HERE, offset_plus(HERE, from, -1), MAX_REACH);
    if (!site_is_free(site, *to) && site_kind(site, *to) != site_kind(site, from)) return 0;
    const int half = (site_amount(site, from) - site_amount(site, *to)) / 2;
    return half >= thinnest_puddle(site_material(site, from)->friction) ? half : 0;
}

static void seep_across(Deed *deed) {
    const Site *site = &deed->site;
    const Offset from = {deed->value ? -1 : 1, 0};
    Offset to;
    const int amount = seepage(site, from, &to);
    if (amount == 0) return;
    liquid_give(site->world, site->x + to.x, site->y, site_cell(site, from), amount);
    liquid_take(site->world, site_x(site, from), site->y, amount);
}

// Lets liquid flow past, so that a row of stalks is no dam.
static bool seep(Site *site, const Behaviour *behaviour) {
    for (unsigned leftward = 0; leftward < 2; leftward++) {
        Offset to;
        if (seepage(site, (Offset){leftward ? -1 : 1, 0}, &to))
            deeds_try(site, behaviour, seep_across, leftward);
    }
    return false;
}

const Rule plant_rules[] = {
    {{"sprout", "ssnm"}, sprout, EVERY_TICK},
    {{"grow", "m"}, grow, EVERY_TICK},
    {{"creep", "sn"}, creep, EVERY_TICK},
    {{"seep", ""}, seep, EVERY_TICK},
    {.act = NULL},
};
