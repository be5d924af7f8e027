// Rules for things that go off: charges and fuses.
#include "core/air/blast.h"
#include "core/heat/fuel.h"
#include "core/rules/deed.h"
#include "core/rules/patch.h"
#include "core/rules/rule.h"

#include <stdlib.h>

// Charges this near go off as one, which bounds the cost of a large one for each of its cells.
enum { CHARGE_REACH = 6 };

// The blast of an explosive, lit or not.
static int blast_at(const Site *site, Offset at) {
    const Kind kind = site_kind(site, at);
    return site->world->materials.of[kind == site->kind ? site_holds(site, at) : kind].blast;
}

static bool is_charge(const Site *site, Offset at, Kind lit) {
    return site_kind(site, at) == lit || site_material(site, at)->blast;
}

// The cell of a patch that is nearest its middle, which a bent patch may not cover.
static Offset middle_of(const Patch *patch) {
    Offset sum = HERE, best = HERE;
    for (int i = 0; i < patch->count; i++) sum = offset_plus(sum, patch->cells[i], 1);
    int nearest = INT32_MAX;
    for (int i = 0; i < patch->count; i++) {
        const Offset away = offset_plus(sum, patch->cells[i], -patch->count);
        if (abs(away.x) + abs(away.y) >= nearest) continue;
        nearest = abs(away.x) + abs(away.y);
        best = patch->cells[i];
    }
    return best;
}

static void detonate(Deed *deed) {
    Site *site = &deed->site;
    Patch charge;
    patch_find(&charge, site, HERE, CHARGE_REACH, is_charge);
    const Offset middle = middle_of(&charge);
    Blast blast = {site->x + middle.x, site->y + middle.y, 0, 1,
                   behaviour_kind(deed->behaviour, 0)};
    // On a wrapped world narrower than the reach a cell is listed twice, and is flames by then.
    for (int i = 0; i < charge.count; i++) {
        const int power = blast_at(site, charge.cells[i]);
        blast.power += power;
        blast.violence = max_int(blast.violence, power);
        site_put(site, charge.cells[i], blast.flames);
    }
    blast_spread(site->world, &blast);
}

// Goes off with the blast of what it was before it was lit, and leaves flames.
static bool explode(Site *site, const Behaviour *behaviour) {
    return deeds_try(site, behaviour, detonate, 0);
}

// Lights when it loses so much speed at once. Its aux is the speed that it last had.
static bool shock(Site *site, const Behaviour *behaviour) {
    const Cell cell = site_get(site, HERE);
    const int speed = max_int(abs(cell.vx), abs(cell.vy));
    if (cell.aux - speed >= behaviour->numbers[0]) return fuel_light(site, HERE);
    site_remember(site, speed >= behaviour->numbers[0] ? (unsigned)speed : 0);
    return false;
}

// Lights all around it when its life is up, and no sooner, so that a fuse keeps its pace.
static bool smoulder(Site *site, const Behaviour *behaviour) {
    const unsigned life = site_aux(site, HERE);
    if (life > 1) {
        site_remember(site, life - 1);
        return false;
    }
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        if (site_kind(site, at) == site_holds(site, HERE) || !site_is_screened(site, at))
            fuel_light(site, at);
    }
    site_put(site, HERE, behaviour_kind(behaviour, 0));
    return true;
}

const Rule explosive_rules[] = {
    {{"explode", "m"}, explode, EVERY_TICK},
    {{"shock", "n"}, shock, EVERY_TICK},
    {{"smoulder", "m"}, smoulder, EVERY_TICK},
    {.act = NULL},
};
