#include "core/rules/site.h"

enum { MAX_OUTLET_HEIGHT = 64 };

unsigned site_matching(const Site *site, unsigned among, Selector selector) {
    unsigned found = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        if (among >> direction & 1 && site_reaches(site, at))
            found |= (unsigned)site_matches(site, at, selector) << direction;
    }
    return found;
}

bool site_pick(Site *site, unsigned directions, Offset *picked) {
    if (!directions) return false;
    for (uint32_t skip = site_random(site, __builtin_popcount(directions)); skip > 0; skip--)
        direction_take(&directions);
    *picked = direction_offset(direction_take(&directions));
    return true;
}

Offset site_beyond(const Site *site, Offset from, Offset step, int most) {
    const Kind kind = site_kind(site, from);
    while (most-- > 0 && site_kind(site, from) == kind) from = offset_plus(from, step, 1);
    return from;
}

int site_count_ahead(const Site *site, Offset step, int reach, Selector selector) {
    int count = 0;
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            const Offset at = {step.x + x, step.y + y};
            count += x * step.x + y * step.y >= 0 && site_reaches(site, at) &&
                     site_matches(site, at, selector);
        }
    return count;
}

bool site_find_outlet(const Site *site, Offset *outlet) {
    for (*outlet = (Offset){0, 1}; outlet->y <= MAX_OUTLET_HEIGHT; outlet->y++) {
        if (!site_reaches(site, *outlet) || site_material(site, *outlet)->phase == PHASE_SOLID)
            break;
        if (site_kind(site, *outlet) == KIND_AIR) return true;
    }
    return false;
}

bool site_is_screened(const Site *site, Offset at) {
    if (at.x == 0 || at.y == 0) return false;
    const Material *beside = site_material(site, (Offset){at.x, 0});
    const Material *over = site_material(site, (Offset){0, at.y});
    return beside->phase == PHASE_SOLID && over->phase == PHASE_SOLID && !beside->flammability &&
           !over->flammability && beside != site->material && over != site->material;
}

Cell site_get(const Site *site, Offset at) {
    return world_get(site->world, site_x(site, at), site->y + at.y);
}

void site_set(const Site *site, Offset at, Cell cell) {
    world_set(site->world, site_x(site, at), site->y + at.y, cell);
}

Cell site_fresh(const Site *site, Offset at, Kind kind) {
    return world_fresh(site->world, kind, site_x(site, at), site->y + at.y);
}

Cell site_turned(const Site *site, Offset at, Kind into) {
    const World *world = site->world;
    const uint8_t *old = site_cell(site, at);
    Cell cell = site_fresh(site, at, into);
    if (cell.heat == 0) cell.heat = (int16_t)cell_word(world, old, PLANE_HEAT_LOW);
    if (into == KIND_AIR || *old == KIND_AIR) return cell;
    cell.amount = (uint16_t)cell_amount(world, old);
    cell.vx = (int8_t)cell_vx(world, old);
    cell.vy = (int8_t)cell_vy(world, old);
    return cell;
}

void site_put(const Site *site, Offset at, Kind kind) {
    site_set(site, at, site_fresh(site, at, kind));
}

void site_turn(const Site *site, Offset at, Kind into) {
    site_set(site, at, site_turned(site, at, into));
}

void site_remember(const Site *site, unsigned aux) {
    if (aux == site_aux(site, HERE)) return;
    cell_set_word(site->world, site_cell(site, HERE), PLANE_AUX_LOW, (int)aux);
    marks_add(&site->world->marks, site->x, site->y, WAKE_REACTION | MARK_VIEW | MARK_HISTORY);
}

void site_swap(const Site *site, Offset one, Offset other) {
    world_swap(site->world, site->x + one.x, site->y + one.y, site->x + other.x, site->y + other.y);
}

Cell site_toss(Site *site, Cell cell, int speed) {
    const int half = clamp_int(speed, 0, SPEED_MAX) / 2;
    cell.vx = (int8_t)((int)site_random(site, 2 * half + 1) - half);
    cell.vy = (int8_t)(half + (int)site_random(site, half + 1));
    return cell;
}
