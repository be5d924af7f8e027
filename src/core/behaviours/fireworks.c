// Rules for things that fly: fireworks and rockets.
#include "core/rules/deed.h"
#include "core/rules/rule.h"

// Is there a straight way through gas to that place, one side at a time?
static bool is_in_sight(const Site *site, Offset to) {
    for (Offset at = HERE; at.x != to.x || at.y != to.y;) {
        if (abs(to.x - at.x) > abs(to.y - at.y))
            at.x += sign_of(to.x);
        else
            at.y += sign_of(to.y);
        if (!site_reaches(site, at) || site_phase(site, at) == PHASE_SOLID) return false;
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
    const Kind stars = behaviour_kind(deed->behaviour, 0);
    const uint8_t shade = (uint8_t)site_random(site, SHADES);
    const int speed = deed->behaviour->numbers[0];
    for (Offset at = {0, -RADIUS}; at.y <= RADIUS; at.y++)
        for (at.x = -RADIUS; at.x <= RADIUS; at.x++) {
            if (at.x * at.x + at.y * at.y > RADIUS * (RADIUS + 1) || !is_in_sight(site, at))
                continue;
            Cell star = site_fresh(site, at, stars);
            star.shade = shade;
            star.vx = star_speed(site, at.x * speed / RADIUS);
            star.vy = star_speed(site, at.y * speed * 3 / 2 / RADIUS); // it fades sooner
            site_set(site, at, star);
        }
    site_put(site, HERE, stars);
}

// Leaps most of the way to the sky, leaving a trail, and bursts when it stops rising.
static bool soar(Site *site, const Behaviour *behaviour) {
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
        deeds_add(site, burst, behaviour, 0);
    } else if (site_is_free(site, BELOW)) {
        site_put(site, BELOW, behaviour_kind(behaviour, 1));
    }
    return false;
}

static bool can_copy(const Site *site, Offset at) {
    const Kind kind = site_kind(site, at);
    return kind != KIND_AIR && kind != site->kind && site_reaches(site, at) &&
           site_material(site, at)->strength < UNBREAKABLE;
}

// Turns into another material at the touch of anything that it can copy, which it then holds.
static bool launch(Site *site, const Behaviour *behaviour) {
    const unsigned sides =
        site_where(site, SIDES, can_copy) & ~site_matching(site, SIDES, behaviour->materials[0]);
    Offset side;
    if (!site_pick(site, sides, &side) || !site_chance(site, behaviour->chance)) return false;
    Cell cell = site_fresh(site, HERE, behaviour_kind(behaviour, 0));
    cell.holds = site_kind(site, side);
    cell.aux = (uint16_t)(cell.aux * DIRECTIONS + 1 + site_random(site, 3));
    site_set(site, HERE, cell);
    return true;
}

static bool can_fly(const Site *site, Offset at, Kind trail) {
    const Kind kind = site_kind(site, at);
    const Phase phase = site_phase(site, at);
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
    deeds_add(site, fly_on, behaviour, 0);
    return false;
}

const Rule firework_rules[] = {
    {{"soar", "mmn"}, soar, EVERY_TICK},
    {{"launch", "m"}, launch, EVERY_TICK},
    {{"fly", ""}, fly, EVERY_TICK},
    {.act = NULL},
};
