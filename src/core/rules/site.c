// What rules have in common: looking at the cells around one, and changing them.
#include "core/rules/site.h"

enum { MAX_OUTLET_HEIGHT = 64 };

Cell site_get(const Site *site, Offset at) {
    return world_get(site->world, wrap_x(site->world, site->x + at.x), site->y + at.y);
}

void site_set(const Site *site, Offset at, Cell cell) {
    world_set(site->world, wrap_x(site->world, site->x + at.x), site->y + at.y, cell);
}

void site_put(const Site *site, Offset at, Kind kind) {
    const int x = wrap_x(site->world, site->x + at.x), y = site->y + at.y;
    world_set(site->world, x, y, world_fresh(site->world, kind, x, y));
}

void site_turn(const Site *site, Offset at, Kind into) {
    const int x = wrap_x(site->world, site->x + at.x), y = site->y + at.y;
    world_set(site->world, x, y, cell_turned(site->world, x, y, into));
}

void site_remember(const Site *site, unsigned aux) {
    if (aux == site_aux(site)) return;
    cell_set_word(site->world, cell_at(site->world, site->x, site->y), PLANE_AUX_LOW, (int)aux);
    marks_add(&site->world->marks, site->x, site->y, WAKE_REACTION | MARK_VIEW | MARK_HISTORY);
}

void site_move(const Site *site, Offset to) {
    world_swap(site->world, site->x, site->y, wrap_x(site->world, site->x + to.x), site->y + to.y);
}

bool site_pick(Site *site, unsigned directions, Offset *picked) {
    if (!directions) return false;
    uint32_t count = 0;
    for (unsigned rest = directions; rest; rest &= rest - 1) count++;
    for (uint32_t skip = site_random(site, count); skip > 0; skip--) directions &= directions - 1;
    *picked = direction_offset((unsigned)__builtin_ctz(directions));
    return true;
}

bool site_find(Site *site, Selector selector, Offset *found) {
    unsigned sides = 0;
    for (unsigned side = 0; side < DIRECTIONS; side += 2) {
        const Offset at = direction_offset(side);
        if (site_matches(site, at, selector) && site_reaches(site, at)) sides |= 1U << side;
    }
    return site_pick(site, sides, found);
}

bool site_find_outlet(const Site *site, Offset *outlet) {
    for (*outlet = (Offset){0, 1}; outlet->y <= MAX_OUTLET_HEIGHT; outlet->y++) {
        if (!site_reaches(site, *outlet) || site_material(site, *outlet)->phase == PHASE_SOLID)
            break;
        if (site_kind(site, *outlet) == KIND_AIR) return true;
    }
    return false;
}

bool site_touches(const Site *site, Selector selector) {
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        if (site_matches(site, direction_offset(direction), selector)) return true;
    return false;
}

Cell site_toss(Site *site, Cell cell, int speed) {
    const int half = clamp_int(speed, 0, SPEED_MAX) / 2;
    cell.vx = (int8_t)((int)site_random(site, 2 * half + 1) - half);
    cell.vy = (int8_t)(half + (int)site_random(site, half + 1));
    return cell;
}

Cell cell_turned(const World *world, int x, int y, Kind into) {
    const Cell old = world_get(world, x, y);
    const Material *material = &world->materials.of[into];
    Cell cell = world_fresh(world, into, x, y);
    if (material->heat == 0) cell.heat = old.heat;
    if (into == KIND_AIR || old.kind == KIND_AIR) return cell;
    cell.amount = old.amount;
    cell.vx = old.vx;
    cell.vy = old.vy;
    return cell;
}

bool site_is_screened(const Site *site, Offset at) {
    if (at.x == 0 || at.y == 0) return false;
    const Material *beside = site_material(site, (Offset){at.x, 0});
    const Material *over = site_material(site, (Offset){0, at.y});
    return beside->phase == PHASE_SOLID && over->phase == PHASE_SOLID && !beside->flammability &&
           !over->flammability && beside != site->material && over != site->material;
}
