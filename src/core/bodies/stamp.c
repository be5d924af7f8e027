// Cells follow their bodies. All are lifted and then all put down, so none is ever lost; and each
// goes step by step from where it was, so none crosses a wall, whatever the pose has done.
#include "core/bodies/grid.h"
#include "core/bodies/room.h"

enum {
    STEADY = ONE / 8, // a smaller move does not show, so a body on a boundary does not flicker
    LEVEL = ONE / 3,  // nor does a smaller tilt
    SKEW = ONE * 3 / 4,
    MAX_PATH = 32,
    MAX_LAG = 2,
};

struct Carried {
    Member *member; // NULL once it is down
    Point from, to;
    uint16_t body;
    uint8_t planes[PLANE_COUNT];
    Cell displaced;
};

// A rotation as three shears, each of which slides whole rows or columns: no two cells meet, and
// no hole opens.
typedef struct {
    int quarters;
    Fixed first, upward, last;
} Shears;

static Shears shears_of(const Body *body) {
    const int quarters = nearest_quarter(body->pose.angle);
    const Vec turn = quarter_turned(body->turn, -quarters);
    if (times(llabs(turn.y), body->form.radius) < LEVEL) return (Shears){quarters, 0, 0, 0};
    // Two roundings along a row fray the outline, so the last shear does as much of the first's
    // work as it can without visibly skewing the body.
    const Fixed across = -over(turn.y, ONE + turn.x);
    const Fixed spared = within(across, over(SKEW, times(llabs(turn.y), body->form.radius)));
    return (Shears){quarters, across - spared, turn.y, across + spared};
}

static inline Point target_of(const Body *body, const Shears *shears, const Member *member) {
    const Vec at = body->pose.at, middle = middle_of((Point){member->column, member->row});
    const Vec arm = quarter_turned(minus(middle, body->form.centre), shears->quarters);
    const Fixed x = arm.x + fixed_of(floor_of(times(shears->first, arm.y) + HALF));
    const int row = floor_of(at.y + arm.y + times(shears->upward, x));
    return (Point){floor_of(at.x + x + times(shears->last, fixed_of(row) + HALF - at.y)), row};
}

static bool must_move(const World *world, Body *body) {
    // A strand must follow closely to have no gaps.
    const Fixed steady = body_is_strand(body) ? STEADY / 8 : body_is_jammed(body) ? HALF : STEADY;
    if (body->calm > 1 && body_distance(world, body, body->shown) <= steady) return false;
    body->shown = body->pose;
    const Shears shears = shears_of(body);
    for (const Member *member = body->members; member < body->members + body->count; member++) {
        const Point target = target_of(body, &shears, member);
        if (wrap_x(world, target.x) != member->x || target.y != member->y) return true;
    }
    return false;
}

// As far toward `to` as walls allow.
static Point walk(const World *world, Point at, Point to) {
    for (int far = 0; far < MAX_PATH && !same_cell(at, to); far++) {
        const Point across = offset(at, sign_of(to.x - at.x), 0);
        const Point upward = offset(at, 0, sign_of(to.y - at.y));
        const bool can_cross = at.x != to.x && !is_wall(world, across);
        const bool can_rise = at.y != to.y && !is_wall(world, upward);
        if (!can_cross && !can_rise) break;
        at = can_cross && (!can_rise || abs(to.x - at.x) > abs(to.y - at.y)) ? across : upward;
    }
    return at;
}

static bool way_is_clear(const Body *body, Point from, Point to) {
    return rect_holds(body->surveyed, from) && rect_holds(body->surveyed, to) &&
           !rect_meets(body->ground, from, to);
}

// Exchanges the cell of a member with the one in hand.
static inline void exchange(World *world, Carried *carried, int owner) {
    const Point at = place_of(carried->member);
    const ptrdiff_t stride = world->plane_stride;
    uint8_t *cell = plane_row(world, PLANE_KIND, at.y) + at.x, *held = carried->planes;
    world->bodies->owners[at.y * world->width + at.x] = (uint16_t)owner;
    marks_add(&world->marks, at.x, at.y, MARK_CHANGED);
#pragma GCC unroll 16
    for (int plane = 0; plane < PLANE_COUNT; plane++, cell += stride) {
        // Most planes are zero in both, and a line that is only read need not be written back.
        const uint8_t byte = *cell;
        if (byte == held[plane] && plane > PLANE_TRAITS) continue;
        *cell = held[plane];
        held[plane] = byte;
    }
}

static void lift(World *world, int index) {
    Bodies *bodies = world->bodies;
    Body *body = body_of(world, index);
    if (!must_move(world, body) || !RESERVE(world, bodies->carried, body->count)) return;
    const Shears shears = shears_of(body);
    for (Member *member = body->members; member < body->members + body->count; member++) {
        const Point target = target_of(body, &shears, member);
        const Point from = cell_near(world, place_of(member), middle_of(target));
        const Point to = way_is_clear(body, from, target) ? target : walk(world, from, target);
        body->stuck |= abs(target.x - to.x) + abs(target.y - to.y) > MAX_LAG;
        Carried *carried = &bodies->carried.items[bodies->carried.count++];
        *carried = (Carried){.member = member, .from = from, .to = to, .body = (uint16_t)index};
        exchange(world, carried, GROUND);
    }
}

static inline void put_down(World *world, Carried *carried, Point at) {
    carried->to = at;
    if (kind_at(world, at.x, at.y) != KIND_AIR) carried->displaced = get_at(world, at);
    carried->member->x = (int16_t)wrap_x(world, at.x);
    carried->member->y = (int16_t)at.y;
    exchange(world, carried, carried->body);
    carried->member = NULL;
}

static void put_in_place(World *world, Carried *carried) {
    if (!in_world(world, carried->to)) {
        body_of(world, carried->body)->damaged = true;
        carried->member->y = -1;
        carried->member = NULL;
    } else if (phase_at(world, carried->to) != TRAIT_SOLID) {
        put_down(world, carried, carried->to);
    }
}

// Each cell lifted left air, and each put down fills at most one, so some is always left.
// The nearest in the list is most likely the same body's.
static Point vacated_cell(const World *world, int near) {
    const Carried *items = world->bodies->carried.items;
    for (int tries = 0;; tries++) {
        const int i = near + (tries & 1 ? -(tries + 1) / 2 : tries / 2);
        if (i >= 0 && i < world->bodies->carried.count &&
            phase_at(world, items[i].from) == TRAIT_AIR)
            return items[i].from;
    }
}

static void squeeze_in(World *world, int i) {
    Carried *carried = &world->bodies->carried.items[i];
    const Body *body = body_of(world, carried->body);
    const Vec middle = middle_of(carried->to);
    const Vec lean = minus(plus(body->pose.at, body_arm(body, carried->member)), middle);
    Point at;
    if (!room_nearby(world, plus(middle, (Vec){lean.x / 64 % HALF, lean.y / 64 % HALF}),
                     TRAIT_POWDER, &at))
        at = vacated_cell(world, i);
    put_down(world, carried, at);
}

static void rehouse_displaced(World *world) {
    Carried *items = world->bodies->carried.items;
    const int count = world->bodies->carried.count;
    for (int i = 0; i < count; i++)
        if (items[i].displaced.kind) *owner_slot(world, items[i].to) = OWNER_ENTERED;
    for (int i = 0; i < count; i++) {
        if (!items[i].displaced.kind) continue;
        Point at;
        if (!room_for_displaced(world, body_of(world, items[i].body), items[i].to,
                                &items[i].displaced, &at))
            at = vacated_cell(world, i);
        set_at(world, at, items[i].displaced);
    }
    for (int i = 0; i < count; i++)
        if (items[i].displaced.kind) *owner_slot(world, items[i].to) = (uint16_t)items[i].body;
}

void bodies_stamp(World *world) {
    Bodies *bodies = world->bodies;
    bodies->carried.count = 0;
    for (int i = 0; i < bodies->awake.count; i++) lift(world, bodies->awake.items[i]);
    for (int i = 0; i < bodies->carried.count; i++) put_in_place(world, &bodies->carried.items[i]);
    for (int i = 0; i < bodies->carried.count; i++)
        if (bodies->carried.items[i].member) squeeze_in(world, i);
    rehouse_displaced(world);
}
