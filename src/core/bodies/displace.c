#include "core/bodies/displace.h"

#include "core/bodies/grid.h"
#include "core/bodies/room.h"

// Each cell lifted left air, and each put down fills at most one, so some is always left.
// The nearest in the list is most likely the same body's.
Point displace_vacancy(const World *world, int near) {
    const Carried *items = world->bodies->carried.items;
    for (int tries = 0;; tries++) {
        const int i = near + (tries & 1 ? -(tries + 1) / 2 : tries / 2);
        if (i >= 0 && i < world->bodies->carried.count &&
            phase_at(world, items[i].from) == TRAIT_AIR)
            return items[i].from;
    }
}

// The cells of one hollow body, among those carried.
typedef struct {
    int body;
    int vacated; // none before this has left air in the hold
    Hull hull;
} Vessel;

static void find_vessel(const World *world, int i, Vessel *vessel) {
    const Carried *items = world->bodies->carried.items;
    if (vessel->body == items[i].body) return;
    vessel->body = items[i].body;
    while (i > 0 && items[i - 1].body == vessel->body) i--;
    vessel->vacated = i;
    hull_trace(world, body_of(world, vessel->body), HULL_MARGIN, &vessel->hull);
}

// However full a closed box is, its far side leaves as much room as its near side takes.
static bool find_vacated_aboard(const World *world, Vessel *vessel, Point *found) {
    const Bodies *bodies = world->bodies;
    for (; vessel->vacated < bodies->carried.count; vessel->vacated++) {
        const Carried *carried = &bodies->carried.items[vessel->vacated];
        if (carried->body != vessel->body) break;
        *found = carried->from;
        if (phase_at(world, *found) == TRAIT_AIR && hull_holds(&vessel->hull, *found)) return true;
    }
    return false;
}

// What was in a hold stays in it, and what was outside stays out.
static Point place_for_displaced(const World *world, int i, Vessel *vessel) {
    Carried *carried = &world->bodies->carried.items[i];
    const Body *body = body_of(world, carried->body);
    const bool hollow = body_is_hollow(body);
    Point at, other;
    if (hollow) find_vessel(world, i, vessel);
    if (carried->aboard && (room_by_hull(world, &vessel->hull, true, carried->to, &at) ||
                            find_vacated_aboard(world, vessel, &at))) {
        carried->displaced.vx = (int8_t)(body->velocity.x / SPEED_STEP);
        carried->displaced.vy = (int8_t)(body->velocity.y / SPEED_STEP);
        return at;
    }
    if (!room_for_displaced(world, body, carried->to, &carried->displaced, &at))
        return displace_vacancy(world, i);
    const bool shipped = hollow && !carried->aboard && hull_holds(&vessel->hull, at);
    return shipped && room_by_hull(world, &vessel->hull, false, carried->to, &other) ? other : at;
}

void displace_all(World *world) {
    const Carried *items = world->bodies->carried.items;
    const int count = world->bodies->carried.count;
    for (int i = 0; i < count; i++)
        if (items[i].displaced.kind) *owner_slot(world, items[i].to) = OWNER_ENTERED;
    Vessel vessel = {.body = GROUND};
    for (int i = 0; i < count; i++) {
        if (!items[i].displaced.kind) continue;
        const Point at = place_for_displaced(world, i, &vessel);
        set_at(world, at, items[i].displaced);
    }
    for (int i = 0; i < count; i++)
        if (items[i].displaced.kind) *owner_slot(world, items[i].to) = (uint16_t)items[i].body;
}
