// Cells follow their bodies. All are lifted and then all put down, so none is ever lost; and each
// goes step by step from where it was, so none crosses a wall, whatever the pose has done.
#include "core/bodies/displace.h"
#include "core/bodies/grid.h"
#include "core/bodies/room.h"

enum {
    STEADY = ONE / 8, // a smaller move does not show, so a body on a boundary does not flicker
    LEVEL = ONE / 3,  // nor does a smaller tilt
    SKEW = ONE * 3 / 4,
    MAX_PATH = 32,
    MAX_LAG = 2,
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

// A thin wall that was turned cell by cell would open at the seams, so each keeps to its leader.
static Point close_seam(Point target, Point leader) {
    const Point kept = {clamp_int(target.x, leader.x - 1, leader.x + 1),
                        clamp_int(target.y, leader.y - 1, leader.y + 1)};
    return steps_between(target, kept) <= MAX_LAG ? kept : target;
}

// Notes where each member should be. False if all are there.
static bool aim(const World *world, const Body *body, Carried *carried) {
    const Shears shears = shears_of(body);
    bool moves = false;
    EACH_MEMBER(body, member) {
        Point to = target_of(body, &shears, member);
        if (member->leader) to = close_seam(to, carried[-member->leader].to);
        moves |= wrap_x(world, to.x) != member->x || to.y != member->y;
        carried++->to = to;
    }
    return moves;
}

static bool is_steady(const World *world, const Body *body) {
    // A strand must follow closely to have no gaps.
    const Fixed steady = body_is_strand(body) ? STEADY / 8 : body_is_jammed(body) ? HALF : STEADY;
    return body->calm > 1 && body_distance(world, body, body->shown) <= steady;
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
    if (is_steady(world, body) || !RESERVE(world, bodies->carried, body->count)) return;
    body->shown = body->pose;
    if (!aim(world, body, &bodies->carried.items[bodies->carried.count])) return;
    Hull hull;
    const bool hollow = body_is_hollow(body);
    if (hollow) hull_trace(world, body, HULL_MARGIN, &hull);
    EACH_MEMBER(body, member) {
        Carried *carried = &bodies->carried.items[bodies->carried.count++];
        const Point target = carried->to;
        const Point from = cell_near(world, place_of(member), middle_of(target));
        const Point to = way_is_clear(body, from, target) ? target : walk(world, from, target);
        body->stuck |= steps_between(target, to) > MAX_LAG;
        *carried = (Carried){.member = member,
                             .from = from,
                             .to = to,
                             .body = (uint16_t)index,
                             .aboard = hollow && hull_holds(&hull, to)};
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

static void squeeze_in(World *world, int i) {
    Carried *carried = &world->bodies->carried.items[i];
    const Body *body = body_of(world, carried->body);
    const Vec middle = middle_of(carried->to);
    const Vec lean = minus(plus(body->pose.at, body_arm(body, carried->member)), middle);
    Point at;
    if (!room_nearby(world, plus(middle, (Vec){lean.x / 64 % HALF, lean.y / 64 % HALF}),
                     TRAIT_POWDER, &at))
        at = displace_vacancy(world, i);
    put_down(world, carried, at);
}

void bodies_stamp(World *world) {
    Bodies *bodies = world->bodies;
    bodies->carried.count = 0;
    for (int i = 0; i < bodies->awake.count; i++) lift(world, bodies->awake.items[i]);
    for (int i = 0; i < bodies->carried.count; i++) put_in_place(world, &bodies->carried.items[i]);
    for (int i = 0; i < bodies->carried.count; i++)
        if (bodies->carried.items[i].member) squeeze_in(world, i);
    displace_all(world);
}
