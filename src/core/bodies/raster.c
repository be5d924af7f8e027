#include "core/bodies/raster.h"

#include "core/bodies/displace.h"
#include "core/bodies/grid.h"
#include "core/bodies/vacancy.h"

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
    if (body->structure != STRUCTURE_BLOCK) return (Shears){0};
    const int quarters = nearest_quarter(body->pose.angle);
    const Vec turn = vec_rotate_quarters(body->rotation, -quarters);
    if (fixed_mul(llabs(turn.y), body->shape.radius) < LEVEL) return (Shears){quarters, 0, 0, 0};
    // Two roundings along a row fray the outline, so the last shear does as much of the first's
    // work as it can without visibly skewing the body.
    const Fixed across = -fixed_div(turn.y, ONE + turn.x);
    const Fixed spared =
        clamp_abs(across, fixed_div(SKEW, fixed_mul(llabs(turn.y), body->shape.radius)));
    return (Shears){quarters, across - spared, turn.y, across + spared};
}

static inline Point target_of(const Body *body, const Shears *shears, const Member *member) {
    const Vec at = body->pose.at, middle = cell_centre((Point){member->column, member->row});
    const Vec arm = vec_rotate_quarters(vec_sub(middle, body->shape.centre), shears->quarters);
    const Fixed x = arm.x + to_fixed(fixed_floor(fixed_mul(shears->first, arm.y) + HALF));
    const int row = fixed_floor(at.y + arm.y + fixed_mul(shears->upward, x));
    return (Point){fixed_floor(at.x + x + fixed_mul(shears->last, to_fixed(row) + HALF - at.y)),
                   row};
}

// A thin wall that was turned cell by cell would open at the seams, so each keeps to its leader.
static Point close_seam(Point target, Point leader) {
    const Point kept = {clamp_int(target.x, leader.x - 1, leader.x + 1),
                        clamp_int(target.y, leader.y - 1, leader.y + 1)};
    return manhattan_distance(target, kept) <= MAX_LAG ? kept : target;
}

// Notes where each member should be. False if all are there.
static bool find_targets(const World *world, const Body *body, MovingCell *moving) {
    const Shears shears = shears_of(body);
    bool moves = false;
    EACH_MEMBER(body, member) {
        Point to = target_of(body, &shears, member);
        if (member->leader) to = close_seam(to, moving[-member->leader].to);
        moves |= wrap_x(world, to.x) != member->x || to.y != member->y;
        moving++->to = to;
    }
    return moves;
}

static bool is_steady(const World *world, const Body *body) {
    // A strand must follow closely to have no gaps.
    const Fixed steady = body_is_strand(body) ? STEADY / 8 : body_is_jammed(body) ? HALF : STEADY;
    return body->sleep.home_ticks > 1 && body_distance(world, body, body->drawn) <= steady;
}

// As far toward `to` as walls allow.
static Point walk(const World *world, Point at, Point to) {
    for (int far = 0; far < MAX_PATH && !point_equal(at, to); far++) {
        const Point across = point_offset(at, sign_of(to.x - at.x), 0);
        const Point upward = point_offset(at, 0, sign_of(to.y - at.y));
        const bool can_cross = at.x != to.x && !is_wall(world, across);
        const bool can_rise = at.y != to.y && !is_wall(world, upward);
        if (!can_cross && !can_rise) break;
        at = can_cross && (!can_rise || abs(to.x - at.x) > abs(to.y - at.y)) ? across : upward;
    }
    return at;
}

static bool way_is_clear(const Body *body, Point from, Point to) {
    return rect_holds(body->nearby.area, from) && rect_holds(body->nearby.area, to) &&
           !rect_meets(body->nearby.ground, from, to);
}

// Exchanges the cell of a member with the one in hand.
static inline void exchange(World *world, MovingCell *moving, int owner) {
    const Point at = place_of(moving->member);
    const ptrdiff_t stride = world->plane_stride;
    uint8_t *cell = plane_row(world, PLANE_KIND, at.y) + at.x, *held = moving->planes;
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

static void pick_up(World *world, int index) {
    Bodies *bodies = world->bodies;
    Body *body = body_of(world, index);
    if (is_steady(world, body) || !RESERVE(world, bodies->moving, body->count)) return;
    body->drawn = body->pose;
    if (!find_targets(world, body, &bodies->moving.items[bodies->moving.count])) return;
    Hull hull;
    const bool hollow = body_is_hollow(body);
    if (hollow) hull_trace(world, body, HULL_MARGIN, &hull);
    EACH_MEMBER(body, member) {
        MovingCell *moving = &bodies->moving.items[bodies->moving.count++];
        const Point target = moving->to;
        const Point from = cell_near(world, place_of(member), cell_centre(target));
        const Point to = way_is_clear(body, from, target) ? target : walk(world, from, target);
        body->damage.stuck |= body->structure != STRUCTURE_HINGE && !body->joints.pinned &&
                              manhattan_distance(target, to) > MAX_LAG;
        *moving = (MovingCell){.member = member,
                               .from = from,
                               .to = to,
                               .body = (uint16_t)index,
                               .aboard = hollow && hull_holds(&hull, to)};
        exchange(world, moving, GROUND);
    }
}

static inline void put_down(World *world, MovingCell *moving, Point at) {
    ASSERT(in_world(world, at) && phase_at(world, at) != TRAIT_SOLID);
    moving->to = at;
    if (kind_at(world, at.x, at.y) != KIND_AIR) moving->displaced = get_at(world, at);
    moving->member->x = (int16_t)wrap_x(world, at.x);
    moving->member->y = (int16_t)at.y;
    exchange(world, moving, moving->body);
    moving->member = NULL;
}

static void put_in_place(World *world, MovingCell *moving) {
    if (!in_world(world, moving->to)) {
        body_of(world, moving->body)->damage.lost_cells = true;
        moving->member->y = -1;
        moving->member = NULL;
    } else if (phase_at(world, moving->to) != TRAIT_SOLID) {
        put_down(world, moving, moving->to);
    }
}

static void put_nearby(World *world, int i) {
    MovingCell *moving = &world->bodies->moving.items[i];
    const Body *body = body_of(world, moving->body);
    const Vec middle = cell_centre(moving->to);
    const Vec lean = vec_sub(vec_add(body->pose.at, body_arm(body, moving->member)), middle);
    Point at;
    if (!vacancy_nearby(world, vec_add(middle, (Vec){lean.x / 64 % HALF, lean.y / 64 % HALF}),
                        TRAIT_POWDER, &at))
        at = displace_vacancy(world, i);
    put_down(world, moving, at);
}

void bodies_rasterize(World *world) {
    Bodies *bodies = world->bodies;
    bodies->moving.count = 0;
    // Hinges come first, so that they keep their places where a body turns against them.
    for (int hinges = 1; hinges >= 0; hinges--)
        for (int i = 0; i < bodies->awake.count; i++)
            if ((body_of(world, bodies->awake.items[i])->structure == STRUCTURE_HINGE) == hinges)
                pick_up(world, bodies->awake.items[i]);
    for (int i = 0; i < bodies->moving.count; i++) put_in_place(world, &bodies->moving.items[i]);
    for (int i = 0; i < bodies->moving.count; i++)
        if (bodies->moving.items[i].member) put_nearby(world, i);
    displace_all(world);
}
