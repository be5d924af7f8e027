#include "core/bodies/displace.h"

#include "core/bodies/hold.h"
#include "core/bodies/vacancy.h"

static bool is_air(const World *world, Point at, bool in_holds_too) {
    return in_world(world, at) && phase_at(world, at) == TRAIT_AIR &&
           (in_holds_too || !hold_at(world, at));
}

// Once bodies have been put down, what they left only fills up, so it is listed just once.
static void list_vacated(const World *world) {
    Bodies *bodies = world->bodies;
    if (bodies->vacated.count) return;
    for (int i = 0; i < bodies->moving.count; i++)
        if (is_air(world, bodies->moving.items[i].from, true))
            bodies->vacated.items[bodies->vacated.count++] = i;
}

// Drops the places that have been filled from a stretch of the list, so that no search passes them
// again.
static void drop_filled(const World *world, int first, int end) {
    Bodies *bodies = world->bodies;
    int *list = bodies->vacated.items, kept = first;
    for (int i = first; i < end; i++)
        if (is_air(world, bodies->moving.items[list[i]].from, true)) list[kept++] = list[i];
    if (kept == end) return;
    memmove(list + kept, list + end, (size_t)(bodies->vacated.count - end) * sizeof *list);
    bodies->vacated.count -= end - kept;
}

// The nearest in the list is most likely the same body's.
static bool find_vacated(const World *world, int near, bool in_holds_too, Point *found) {
    const Bodies *bodies = world->bodies;
    list_vacated(world);
    const int *list = bodies->vacated.items, count = bodies->vacated.count;
    int after = 0;
    for (int end = count; after < end;) {
        const int middle = (after + end) / 2;
        if (list[middle] < near)
            after = middle + 1;
        else
            end = middle;
    }
    for (int before = after - 1; before >= 0 || after < count;) {
        const bool back =
            after == count || (before >= 0 && near - list[before] <= list[after] - near);
        *found = bodies->moving.items[list[back ? before-- : after++]].from;
        if (!is_air(world, *found, in_holds_too)) continue;
        drop_filled(world, before + 1, after);
        return true;
    }
    for (int i = 0; i < bodies->cargo.count; i++)
        if (is_air(world, *found = bodies->cargo.items[i].from, in_holds_too)) return true;
    return false;
}

// Each cell lifted left air, and each put down fills at most one, so some is always left.
Point displace_vacancy(const World *world, int near) {
    Point found = {0};
    if (!find_vacated(world, near, false, &found)) find_vacated(world, near, true, &found);
    ASSERT(is_air(world, found, true));
    return found;
}

// The cells of one hollow body, among those carried.
typedef struct {
    int body;
    int vacated; // none before this has left air aboard
    Hull hull;
} HollowBody;

static void find_vessel(const World *world, int i, HollowBody *vessel) {
    const MovingCell *items = world->bodies->moving.items;
    if (vessel->body == items[i].body) return;
    vessel->body = items[i].body;
    while (i > 0 && items[i - 1].body == vessel->body) i--;
    vessel->vacated = i;
    hull_trace(world, body_of(world, vessel->body), HULL_MARGIN, &vessel->hull);
}

// However full a boat is, its far side leaves as much room as its near side takes.
static bool find_vacated_aboard(const World *world, HollowBody *vessel, Point *found) {
    const Bodies *bodies = world->bodies;
    for (; vessel->vacated < bodies->moving.count; vessel->vacated++) {
        const MovingCell *moving = &bodies->moving.items[vessel->vacated];
        if (moving->body != vessel->body) break;
        *found = moving->from;
        if (is_air(world, *found, false) && owner_at(world, *found) == GROUND &&
            hull_holds(&vessel->hull, *found))
            return true;
    }
    return false;
}

// A piston pushes gas ahead of it, into the first air along its bore.
static bool find_air_ahead(const World *world, const MovingCell *moving, Point *found) {
    const Point step = {sign_of(moving->to.x - moving->from.x),
                        sign_of(moving->to.y - moving->from.y)};
    if (!step.x == !step.y || world->materials.of[moving->displaced.kind].phase != PHASE_GAS)
        return false;
    *found = moving->to;
    for (int far = 0; far < MAX_BODY_SIDE; far++) {
        *found = point_offset(*found, step.x, step.y);
        if (!in_world(world, *found) || is_wall(world, *found)) break;
        if (is_air(world, *found, false)) return true;
    }
    return false;
}

// What was aboard stays aboard, and what was outside stays out.
static Point place_for_displaced(const World *world, int i, HollowBody *vessel) {
    MovingCell *moving = &world->bodies->moving.items[i];
    const Body *body = body_of(world, moving->body);
    const bool hollow = body_is_hollow(body);
    Point at, other;
    if (body->pushes.guided && find_air_ahead(world, moving, &at)) return at;
    if (hollow) find_vessel(world, i, vessel);
    if (moving->aboard && (vacancy_aboard(world, &vessel->hull, moving->to, &at) ||
                           find_vacated_aboard(world, vessel, &at))) {
        body_give_speed(body, &moving->displaced);
        return at;
    }
    if (!vacancy_for_displaced(world, body, moving->to, &moving->displaced, &at))
        at = displace_vacancy(world, i);
    const bool shipped = hollow && !moving->aboard && hull_holds(&vessel->hull, at);
    return shipped && vacancy_beside_hull(world, &vessel->hull, moving->to, &other) ? other : at;
}

void displace_all(World *world) {
    const MovingCell *items = world->bodies->moving.items;
    const int count = world->bodies->moving.count;
    for (int i = 0; i < count; i++)
        if (items[i].displaced.kind) *owner_slot(world, items[i].to) = OWNER_ENTERED;
    HollowBody vessel = {.body = GROUND};
    for (int i = 0; i < count; i++) {
        if (!items[i].displaced.kind) continue;
        const Point at = place_for_displaced(world, i, &vessel);
        ASSERT(phase_at(world, at) == TRAIT_AIR);
        set_at(world, at, items[i].displaced);
    }
    // What a closed body has moved over, or has no more room for.
    for (int i = 0; i < world->bodies->cargo.count; i++) {
        CargoCell *cargo = &world->bodies->cargo.items[i];
        Point at;
        if (!cargo->cell.kind) continue;
        if (!vacancy_for_displaced(world, body_of(world, cargo->body), cargo->from, &cargo->cell,
                                   &at))
            at = displace_vacancy(world, 0);
        set_at(world, at, cargo->cell);
    }
    for (int i = 0; i < count; i++)
        if (items[i].displaced.kind) *owner_slot(world, items[i].to) = (uint16_t)items[i].body;
}
