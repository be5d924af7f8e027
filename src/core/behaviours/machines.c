// What machines do while they are on. Whether they are is for core/circuits to say.
#include "core/air/air.h"
#include "core/bodies/push.h"
#include "core/heat/heat.h"
#include "core/rules/deed.h"
#include "core/rules/patch.h"
#include "core/rules/rule.h"

enum { THICKEST = 32 }; // of a pump or a valve

// What has no part in a circuit always is.
static inline bool is_on(const Site *site) {
    return !site->material->machine || site_aux(site, HERE) & AUX_ON;
}

static inline Offset facing_of(const Site *site) {
    return direction_offset(2 * (site_aux(site, HERE) & AUX_FACING));
}

// A fan also pushes what is in line with it, which may be in a pipe too narrow for the air's
// squares.
static void blow_ahead(Deed *deed) {
    const Site *site = &deed->site;
    const Offset facing = facing_of(site);
    const int speed = behaviour_speed(deed->behaviour);
    for (int i = 1; i <= speed / 2; i++) {
        const Offset at = offset_plus(HERE, facing, i);
        if (!site_reaches(site, at)) return;
        const int x = site_x(site, at), y = site->y + at.y;
        if (site_phase(site, at) == PHASE_SOLID) {
            const int share = speed * site_material(site, at)->drag / 100;
            if (share) bodies_push(site->world, x, y, facing.x * share, facing.y * share);
            return;
        }
        world_blow(site->world, x, y, 0, facing.x * speed, facing.y * speed);
        if (site_is_loose(site, at))
            air_drag(site->world, x, y, facing.x * speed, facing.y * speed);
    }
}

static bool blow(Site *site, const Behaviour *behaviour) {
    const Material *ahead = site_material(site, facing_of(site));
    if (!is_on(site) || (ahead->phase == PHASE_SOLID && !ahead->structure)) return false;
    return deeds_try(site, behaviour, blow_ahead, 0);
}

// Lays a beam through gas and what is clear, and heats all else that it meets.
static void shine_ahead(Deed *deed) {
    const Site *site = &deed->site;
    const Behaviour *behaviour = deed->behaviour;
    const Offset facing = facing_of(site);
    for (Offset at = facing; site_reaches(site, at) && site_kind(site, at) != site->kind;
         at = offset_plus(at, facing, 1)) {
        const int x = site_x(site, at), y = site->y + at.y;
        const Kind kind = site_kind(site, at), beam = behaviour_kind(behaviour, 0);
        if (kind == KIND_AIR || kind == beam) {
            site_set(site, at, (Cell){.kind = beam, .amount = AMOUNT_FULL, .aux = facing.y != 0});
        } else if (!site_matches(site, at, behaviour->materials[1])) {
            if (site_material(site, at)->conduction) {
                const int heat = site_get(site, at).heat + behaviour->numbers[0];
                heat_set(site->world, x, y, clamp_int(heat, HEAT_MIN, HEAT_MAX));
            }
            if (site_phase(site, at) != PHASE_GAS) return;
        }
    }
}

static bool shine(Site *site, const Behaviour *behaviour) {
    if (!is_on(site) || site_kind(site, facing_of(site)) == site->kind) return false;
    return deeds_try(site, behaviour, shine_ahead, 0);
}

// Drags along what lies on it, a few cells deep. It lifts what runs into it, so a belt may climb.
static void drag_load(Deed *deed) {
    enum { DEPTH = 4 };
    const Site *site = &deed->site;
    World *world = site->world;
    const Offset facing = facing_of(site), side = direction_offset(deed->value);
    const bool is_step = facing.x && side.x;
    const int speed = behaviour_speed(deed->behaviour);
    const int vx = facing.x * speed, vy = is_step ? speed : facing.y * speed;
    if (site_phase(site, side) == PHASE_SOLID)
        bodies_push(world, site->x + side.x, site->y + side.y, vx, vy);
    for (int i = 0; i < DEPTH; i++) {
        const Offset at = offset_plus(side, is_step ? ABOVE : side, i);
        uint8_t *cell = site_cell(site, at);
        if (cell_is_open(world, cell) || cell_phase(world, cell) == TRAIT_SOLID) return;
        cell_set_byte(world, cell, PLANE_VX, vx);
        if (vy) cell_set_byte(world, cell, PLANE_VY, vy);
        cell_changed(world, site->x + at.x, site->y + at.y);
    }
}

static inline bool is_load(const Site *site, Offset at) {
    const Phase phase = site_phase(site, at);
    return phase == PHASE_SOLID ? site_material(site, at)->structure != STRUCTURE_NONE
                                : phase != PHASE_GAS;
}

// A level belt carries what is on top of it or behind it, and an upright one what is at its sides.
static bool convey(Site *site, const Behaviour *behaviour) {
    enum { RIGHT = 1 << 0, TOP = 1 << 2, LEFT = 1 << 4 };
    static const unsigned carried[FACINGS] = {TOP | LEFT, LEFT | RIGHT, TOP | RIGHT, LEFT | RIGHT};
    if (!is_on(site)) return false;
    unsigned sides = site_where(site, RIGHT | TOP | LEFT, is_load);
    for (sides &= carried[site_aux(site, HERE) & AUX_FACING]; sides;)
        deeds_try(site, behaviour, drag_load, direction_take(&sides));
    return false;
}

static bool is_same(const Site *site, Offset at, Kind first) {
    return site_kind(site, at) == first;
}

// Where something that passes through the machine can come out: at its far side, or else at the
// nearest edge of the liquid that is there.
static bool find_outlet(Site *site, Offset way, Offset *outlet) {
    const Offset at = site_beyond(site, HERE, way, THICKEST);
    *outlet = at;
    if (site_phase(site, at) != PHASE_LIQUID) return site_phase(site, at) == PHASE_GAS;
    Patch pool;
    patch_find(&pool, site, at, PATCH_REACH, is_same);
    if (pool.has_opening) *outlet = pool.opening;
    return pool.has_opening;
}

static void pump_through(Deed *deed) {
    Site *site = &deed->site;
    const Offset facing = facing_of(site), inlet = offset_plus(HERE, facing, -1);
    Offset outlet;
    if (!site_is_loose(site, inlet) || !find_outlet(site, facing, &outlet)) return;
    site_swap(site, inlet, outlet);
    if (outlet.x * facing.y != outlet.y * facing.x) return; // a bend has taken its speed
    const int speed = behaviour_speed(deed->behaviour);
    Cell cell = site_get(site, outlet);
    cell.vx = (int8_t)(facing.x * speed + facing.y * ((int)site_random(site, 7) - 3));
    cell.vy = (int8_t)(facing.y * speed);
    if (cell.kind != KIND_AIR) site_set(site, outlet, cell);
}

static bool pump(Site *site, const Behaviour *behaviour) {
    if (!is_on(site) || !site_is_loose(site, offset_plus(HERE, facing_of(site), -1))) return false;
    return deeds_try(site, behaviour, pump_through, 0);
}

// How high the top of a cell's liquid stands, in parts of a cell. Anything else counts as full.
static int level_at(const Site *site, Offset at) {
    return at.y * AMOUNT_FULL +
           (site_phase(site, at) == PHASE_LIQUID ? site_amount(site, at) : AMOUNT_FULL);
}

// Does a pool stand more than a cell above what lies under an outlet? With less it would seesaw.
static bool has_head(Site *site, Offset inlet, Offset outlet) {
    const int least = level_at(site, (Offset){outlet.x, outlet.y - 1}) + AMOUNT_FULL;
    Patch pool;
    patch_find(&pool, site, inlet, PATCH_REACH, is_same);
    for (int i = 0; i < pool.count; i++)
        if (level_at(site, pool.cells[i]) > least) return true;
    return false;
}

static void let_through(Deed *deed) {
    Site *site = &deed->site;
    const Offset from = direction_offset(deed->value);
    Offset to;
    if (!site_is_loose(site, from) || !find_outlet(site, offset_plus(HERE, from, -1), &to)) return;
    const Phase phase = site_phase(site, from);
    if (phase == PHASE_GAS ? site_is_free(site, to)
                           : to.y < from.y || (phase == PHASE_LIQUID && has_head(site, from, to)))
        site_swap(site, from, to);
}

// Lets gas through, and anything else that would end up lower.
static bool admit(Site *site, const Behaviour *behaviour) {
    if (!is_on(site)) return false;
    const unsigned first = 4 * site_random(site, 2);
    for (unsigned side = first; side < first + DIRECTIONS; side += 2)
        if (site_is_loose(site, direction_offset(side)))
            deeds_try(site, behaviour, let_through, side);
    return false;
}

const Rule machine_rules[] = {
    {{"blow", "n"}, blow, EVERY_TICK},     {{"shine", "msn"}, shine, EVERY_TICK},
    {{"convey", "n"}, convey, EVERY_TICK}, {{"pump", "n"}, pump, EVERY_TICK},
    {{"admit", ""}, admit, EVERY_TICK},    {.act = NULL},
};
