#include "core/bodies/vacancy.h"

#include "core/bodies/hold.h"

enum {
    RANGE = 12,
    SHORT_RANGE = 2, // once the searches of a tick have taken too long
    SIDE = 2 * RANGE + 1,
    MAX_WALK = 4 * MAX_BODY_SIDE,
    SPLASHING_SPEED = CELL_PER_TICK / 2,
    SALT = 0xb0d3,
};

static inline bool is_free_in(const World *world, Point at, int phase, int hold) {
    return in_world(world, at) && phase_at(world, at) <= phase && hold_at(world, at) == hold;
}

static inline bool is_free(const World *world, Point at, int phase) {
    return is_free_in(world, at, phase, NO_HOLD);
}

// Which cells count as vacant.
typedef struct {
    int phase;
    const Hull *hull; // that must hold it, if any
    int hold;
} VacancyFilter;

static bool is_wanted(const World *world, Point at, const VacancyFilter *wanted) {
    return is_free_in(world, at, wanted->phase, wanted->hold) &&
           (!wanted->hull || hull_holds(wanted->hull, at));
}

static bool search(const World *world, Vec from, VacancyFilter wanted, Point *found) {
    const Point start = cell_of(from);
    const Vec lean = vec_sub(from, cell_centre(start));
    const Point across = {lean.x < 0 ? -1 : 1, 0}, upward = {0, lean.y < 0 ? -1 : 1};
    const bool wide = llabs(lean.x) > llabs(lean.y);
    const Point first = wide ? across : upward, second = wide ? upward : across;
    const Point steps[] = {first, second, {-second.x, -second.y}, {-first.x, -first.y}};

    int *steps_left = &world->bodies->nearby_steps_left;
    const int range = *steps_left > 0 ? RANGE : SHORT_RANGE;
    bool seen[SIDE][SIDE] = {0};
    Point queue[SIDE * SIDE];
    int count = 0;
    queue[count++] = (Point){0, 0};
    seen[RANGE][RANGE] = true;
    for (int next = 0; next < count; next++, --*steps_left) {
        *found = point_offset(start, queue[next].x, queue[next].y);
        if (is_wanted(world, *found, &wanted)) return true;
        for (int i = 0; i < 4; i++) {
            const Point to = point_offset(queue[next], steps[i].x, steps[i].y);
            if (abs(to.x) > range || abs(to.y) > range || seen[to.y + RANGE][to.x + RANGE])
                continue;
            seen[to.y + RANGE][to.x + RANGE] = true;
            const Point at = point_offset(start, to.x, to.y);
            if (!is_wall(world, at) && (!wanted.hull || hull_spans(wanted.hull, at)))
                queue[count++] = to;
        }
    }
    return false;
}

bool vacancy_nearby(const World *world, Vec from, int phase, int hold, Point *found) {
    return search(world, from, (VacancyFilter){.phase = phase, .hold = hold}, found);
}

bool vacancy_aboard(const World *world, const Hull *hull, Point from, Point *found) {
    return search(world, cell_centre(from), (VacancyFilter){.phase = TRAIT_AIR, .hull = hull},
                  found);
}

bool vacancy_beside_hull(const World *world, const Hull *hull, Point from, Point *found) {
    const Rect area = hull->area;
    const int nearer = 2 * (from.x - area.x) + 1 < area.width ? -1 : 1;
    for (int side = nearer, tries = 0; tries < 2; side = -side, tries++) {
        Point at = from;
        for (int far = 0; far < MAX_WALK && in_world(world, at) && !is_wall(world, at); far++) {
            if (is_free(world, at, TRAIT_AIR) && !hull_holds(hull, at)) return *found = at, true;
            const bool under = rect_holds(area, at) && hull->columns[at.x - area.x].first <=
                                                           hull->columns[at.x - area.x].last;
            at = under ? point_offset(at, side, 0) : point_offset(at, 0, 1);
        }
    }
    return false;
}

// Goes back through the body to the hollow that it left. A liquid closes it only where more of
// the same lies behind, so none is put aboard a boat.
static bool find_wake(const World *world, Point at, Vec velocity, Kind kind, Point *found) {
    const bool sideways = llabs(velocity.x) > llabs(velocity.y);
    const Point back = {sideways ? -sign_of(velocity.x) : 0, sideways         ? 0
                                                             : velocity.y > 0 ? -1
                                                                              : 1};
    for (int far = 0; far < MAX_WALK && owner_at(world, at) != GROUND; far++)
        at = point_offset(at, back.x, back.y);
    for (int far = 0; far <= TOP_SPEED / CELL_PER_TICK && is_free(world, at, TRAIT_AIR); far++) {
        *found = at;
        at = point_offset(at, back.x, back.y);
        if ((world->traits[kind] & TRAIT_PHASE) < TRAIT_LIQUID) return true;
        if (phase_at(world, at) == TRAIT_LIQUID && kind_at(world, at.x, at.y) == kind) return true;
    }
    return false;
}

// A displaced cell on its way out.
typedef struct {
    int phase;
    bool sinking; // it is under a body, and must first get out from there
    int side;
    int spread; // how far it goes along once it is in the clear
} EscapePath;

// Cells that a body entered in this tick are still open to what it drives before it.
static bool can_pass(const World *world, Point at, const EscapePath *escape) {
    return is_free(world, at, escape->phase) || owner_at(world, at) == OWNER_ENTERED;
}

// Climbs where it can, and else goes along.
static bool find_surface(const World *world, Point at, EscapePath *escape, Point *found) {
    bool turned_round = false;
    int *steps_left = &world->bodies->steps_left;
    for (int far = 0; far < MAX_WALK && (far < RANGE || *steps_left > 0); far++, --*steps_left) {
        if (is_free(world, at, TRAIT_AIR)) return *found = at, true;
        const Point above = point_offset(at, 0, 1), beside = point_offset(at, escape->side, 0);
        const bool under = escape->sinking && owner_at(world, at) == OWNER_ENTERED;
        const bool along = can_pass(world, beside, escape);
        const bool in_the_clear = !under && along && is_free(world, above, TRAIT_AIR);
        const bool spreads =
            in_the_clear ? escape->spread-- > 0
                         : is_free(world, beside, TRAIT_AIR) && owner_at(world, at) == GROUND;
        if (!under && !spreads && can_pass(world, above, escape)) {
            at = above;
        } else if (along) {
            at = beside;
        } else {
            if (turned_round) return false;
            turned_round = true;
            escape->side = -escape->side;
        }
    }
    return false;
}

// If crowded bodies sent liquid to the surface at each small move, it would pile up among them.
// A boat must send it there all the same.
static bool is_only_jostling(const Body *body, Vec velocity) {
    return body->nearby.count >= JAM_NEIGHBOURS && !body_is_strand(body) &&
           vec_max_abs(velocity) < SPLASHING_SPEED &&
           4 * body->count >= 3 * body->shape.width * body->shape.height;
}

static void splash(Cell *cell, Vec velocity, int side, uint32_t chance) {
    enum { PARTS = 16 };
    if (vec_max_abs(velocity) < SPLASHING_SPEED) return;
    const Fixed splash = max_int64(-velocity.y, llabs(velocity.x)) / SPEED_STEP;
    const Fixed outward = side * splash * (chance % PARTS) / (3 * PARTS);
    const Fixed upward = splash * (2 + chance / PARTS % PARTS) * 3 / (4 * PARTS);
    cell->vx = (int8_t)clamp_abs(outward + velocity.x / SPEED_STEP, SPEED_MAX);
    cell->vy = (int8_t)clamp_abs(max_int64(upward, velocity.y / SPEED_STEP), SPEED_MAX);
}

bool vacancy_for_displaced(const World *world, const Body *body, Point from, Cell *cell,
                           Point *found) {
    const Vec arm = vec_between(world, body->pose.at, cell_centre(from));
    const Vec velocity = body->structure == STRUCTURE_BLOCK
                             ? body_velocity_at(body, arm)
                             : (Vec){body->velocity.x, body->velocity.y};
    const int phase = max_int(world->traits[cell->kind] & TRAIT_PHASE, TRAIT_LIQUID);
    if (phase == TRAIT_LIQUID && find_wake(world, from, velocity, cell->kind, found)) return true;

    const uint32_t chance = world_random(world, wrap_x(world, from.x), from.y, SALT);
    const int either = chance >> 31 ? 1 : -1;
    EscapePath escape = {
        .phase = phase,
        .sinking = body->count > 1 && (-velocity.y > llabs(velocity.x) / 2 ||
                                       phase_at(world, point_offset(from, 0, -1)) == TRAIT_LIQUID),
        .side = llabs(arm.x) > HALF ? sign_of(arm.x) : either,
        .spread = (int)(chance >> 16 & 0x7fff) % (1 + fixed_floor(body->shape.radius)),
    };
    if ((phase == TRAIT_LIQUID && is_only_jostling(body, velocity)) ||
        !find_surface(world, from, &escape, found))
        return vacancy_nearby(world, cell_centre(from), TRAIT_AIR, NO_HOLD, found);
    splash(cell, velocity, escape.side, chance);
    return true;
}
