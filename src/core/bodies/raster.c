#include "core/bodies/raster.h"

#include "core/bodies/cargo.h"
#include "core/bodies/displace.h"
#include "core/bodies/grid.h"
#include "core/bodies/outline.h"
#include "core/bodies/vacancy.h"

enum {
    STEADY = ONE / 8, // a smaller move does not show, so a body on a boundary does not flicker
    MAX_PATH = MAX_BODY_SIDE,
    MAX_LAG = 2,
    MAX_LAG_WITH_CARGO = 8, // its walls may bulge
};

static bool all_in_place(const World *world, const Body *body, const MovingCell *moving) {
    for (int i = 0; i < body->count; i++)
        if (wrap_x(world, moving[i].to.x) != body->members[i].x ||
            moving[i].to.y != body->members[i].y)
            return false;
    return true;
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
    MovingCell *targets = &bodies->moving.items[bodies->moving.count];
    outline_find_targets(world, body, body->cargo.room, targets);
    if (all_in_place(world, body, targets)) return;
    Hull hull;
    const bool hollow = body_is_hollow(body);
    if (hollow) hull_trace(world, body, HULL_MARGIN, &hull);
    EACH_MEMBER(body, member) {
        MovingCell *moving = &bodies->moving.items[bodies->moving.count++];
        const Point target = moving->to;
        const Point from = cell_near(world, place_of(member), cell_centre(target));
        const Point to = way_is_clear(body, from, target) ? target : walk(world, from, target);
        body->damage.stuck |=
            body->structure != STRUCTURE_HINGE && !body->joints.pinned &&
            manhattan_distance(target, to) > (body->cargo.count ? MAX_LAG_WITH_CARGO : MAX_LAG);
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
    for (int i = 0; i < bodies->awake.count; i++) {
        Body *body = body_of(world, bodies->awake.items[i]);
        body->cargo = (BodyCargo){.lifted = body->shape.closed && !is_steady(world, body)};
        if (body->cargo.lifted) cargo_lift(world, bodies->awake.items[i]);
    }
    // Hinges come first, so that they keep their places where a body turns against them.
    for (int hinges = 1; hinges >= 0; hinges--)
        for (int i = 0; i < bodies->awake.count; i++)
            if ((body_of(world, bodies->awake.items[i])->structure == STRUCTURE_HINGE) == hinges)
                pick_up(world, bodies->awake.items[i]);
    for (int i = 0; i < bodies->moving.count; i++) put_in_place(world, &bodies->moving.items[i]);
    for (int i = 0; i < bodies->moving.count; i++)
        if (bodies->moving.items[i].member) put_nearby(world, i);
    for (int i = 0; i < bodies->awake.count; i++)
        if (body_of(world, bodies->awake.items[i])->cargo.lifted)
            cargo_stow(world, bodies->awake.items[i]);
    displace_all(world);
    cargo_unseal(world);
}
