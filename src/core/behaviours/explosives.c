// Rules for things that go off: charges, fuses, fireworks and rockets.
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
    return site->world->materials.of[kind == site->kind ? site_get(site, at).holds : kind].blast;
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
                   (Kind)deed->behaviour->materials[0]};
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
    if (site_chance(site, behaviour->chance)) deeds_add((Deed){*site, detonate, behaviour, 0});
    return false;
}

// Lights when it loses so much speed at once. Its aux is the speed that it last had.
static bool shock(Site *site, const Behaviour *behaviour) {
    const Cell cell = site_get(site, HERE);
    const int speed = max_int(abs(cell.vx), abs(cell.vy));
    if (cell.aux - speed >= behaviour->numbers[0])
        return cell_ignite(site->world, site->x, site->y);
    site_remember(site, speed >= behaviour->numbers[0] ? (unsigned)speed : 0);
    return false;
}

// Lights all around it when its life is up, and no sooner, so that a fuse keeps its pace.
static bool smoulder(Site *site, const Behaviour *behaviour) {
    const unsigned life = site_aux(site);
    if (life > 1) {
        site_remember(site, life - 1);
        return false;
    }
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        if (site_kind(site, at) == site_get(site, HERE).holds || !site_is_screened(site, at))
            cell_ignite(site->world, site->x + at.x, site->y + at.y);
    }
    site_put(site, HERE, (Kind)behaviour->materials[0]);
    return true;
}

// Is there a straight way through gas to that place, one side at a time?
static bool is_in_sight(const Site *site, Offset to) {
    for (Offset at = HERE; at.x != to.x || at.y != to.y;) {
        if (abs(to.x - at.x) > abs(to.y - at.y))
            at.x += sign_of(to.x);
        else
            at.y += sign_of(to.y);
        if (!site_reaches(site, at) || site_material(site, at)->phase == PHASE_SOLID) return false;
    }
    return site_is_free(site, to);
}

static int8_t star_speed(Site *site, int speed) {
    return (int8_t)clamp_int(speed + (int)site_random(site, 5) - 2, -SPEED_MAX, SPEED_MAX);
}

// A ball of stars in one shade, each as fast as it is far from the middle, so that it swells.
static void burst(Deed *deed) {
    enum { RADIUS = 4 };
    Site *site = &deed->site;
    const Kind stars = (Kind)deed->behaviour->materials[0];
    const uint8_t shade = (uint8_t)site_random(site, SHADES);
    const int speed = deed->behaviour->numbers[0];
    for (Offset at = {0, -RADIUS}; at.y <= RADIUS; at.y++)
        for (at.x = -RADIUS; at.x <= RADIUS; at.x++) {
            if (at.x * at.x + at.y * at.y > RADIUS * (RADIUS + 1) || !is_in_sight(site, at))
                continue;
            Cell star = world_fresh(site->world, stars, site->x + at.x, site->y + at.y);
            star.shade = shade;
            star.vx = star_speed(site, at.x * speed / RADIUS);
            star.vy = star_speed(site, at.y * speed * 3 / 2 / RADIUS); // it fades sooner
            site_set(site, at, star);
        }
    site_put(site, HERE, stars);
}

// Leaps most of the way to the sky, leaving a trail, and bursts when it stops rising.
static bool soar(Site *site, const Behaviour *behaviour) {
    const Offset below = {0, -1};
    Cell cell = site_get(site, HERE);
    site_stay_awake(site);
    if (cell.aux) {
        const int height =
            (site->world->height - site->y) * (50 + (int)site_random(site, 30)) / 100;
        cell.vy = (int8_t)min_int((int)square_root((uint32_t)(2 * SPEED_UNIT * height)), SPEED_MAX);
        cell.vx = (int8_t)((int)site_random(site, 9) - 4);
        cell.aux = 0;
        site_set(site, HERE, cell);
    } else if (cell.vy <= SPEED_UNIT / 4) {
        deeds_add((Deed){*site, burst, behaviour, 0});
    } else if (site_is_free(site, below)) {
        site_put(site, below, (Kind)behaviour->materials[1]);
    }
    return false;
}

// Turns into another material at the touch of anything that it can copy, which it then holds.
static bool launch(Site *site, const Behaviour *behaviour) {
    unsigned sides = 0;
    for (unsigned side = 0; side < DIRECTIONS; side += 2) {
        const Offset at = direction_offset(side);
        const Kind kind = site_kind(site, at);
        if (kind != KIND_AIR && kind != site->kind && kind != behaviour->materials[0] &&
            site_reaches(site, at) && site_material(site, at)->strength < UNBREAKABLE)
            sides |= 1U << side;
    }
    Offset side;
    if (!site_pick(site, sides, &side) || !site_chance(site, behaviour->chance)) return false;
    Cell cell = world_fresh(site->world, (Kind)behaviour->materials[0], site->x, site->y);
    cell.holds = site_kind(site, side);
    cell.aux = (uint16_t)(cell.aux * DIRECTIONS + 1 + site_random(site, 3));
    site_set(site, HERE, cell);
    return true;
}

static bool can_fly(const Site *site, Offset at, Kind trail) {
    const Kind kind = site_kind(site, at);
    const Phase phase = site_material(site, at)->phase;
    return site_reaches(site, at) && !site_is_screened(site, at) &&
           (phase == PHASE_GAS || (kind == trail && phase != PHASE_SOLID));
}

// Its aux is its life times DIRECTIONS, plus its direction.
static void fly_on(Deed *deed) {
    Site *site = &deed->site;
    Cell cell = site_get(site, HERE);
    const unsigned life = cell.aux / DIRECTIONS;
    unsigned direction = cell.aux % DIRECTIONS;
    if (site_rolls(site, deed->behaviour->chance))
        direction += site_random(site, 2) ? 1 : DIRECTIONS - 1;
    const Offset ahead = direction_offset(direction);
    const bool moves = life > 0 && can_fly(site, ahead, cell.holds);
    if (moves || life == 0) site_put(site, HERE, cell.holds);
    if (life == 0) return;
    if (!moves) direction = site_random(site, DIRECTIONS);
    cell.aux = (uint16_t)((life - 1) * DIRECTIONS + direction % DIRECTIONS);
    site_set(site, moves ? ahead : HERE, cell);
}

// Flies while its life lasts, swerving by chance, and leaves a trail of what it holds.
static bool fly(Site *site, const Behaviour *behaviour) {
    deeds_add((Deed){*site, fly_on, behaviour, 0});
    return false;
}

const Rule explosive_rules[] = {
    {{"explode", "m"}, explode, EVERY_TICK},
    {{"shock", "n"}, shock, EVERY_TICK},
    {{"smoulder", "m"}, smoulder, EVERY_TICK},
    {{"soar", "mmn"}, soar, EVERY_TICK},
    {{"launch", "m"}, launch, EVERY_TICK},
    {{"fly", ""}, fly, EVERY_TICK},
    {.act = NULL},
};
