#include "core/bodies/raster.h"

#include "core/bodies/cargo.h"
#include "core/bodies/displace.h"
#include "core/bodies/enclosure.h"
#include "core/bodies/hold.h"
#include "core/bodies/outline.h"
#include "core/bodies/vacancy.h"

enum {
    MAX_PATH = MAX_BODY_SIDE,
    MAX_LAG = 2,
    SURFACE_STEPS = 60000,    // in a tick, for all that is displaced; the rest stays near its place
    NEARBY_STEPS = 40000,     // the same for the searches near a place
    MAX_SEARCH = 16,          // about as far as a cell looks for room
    MAX_VESSEL_LAG = 4 * ONE, // of the cells of a closed body, behind its pose
};

static bool all_in_place(const World *world, const Body *body, const MovingCell *moving) {
    for (int i = 0; i < body->count; i++)
        if (wrap_x(world, moving[i].to.x) != body->members[i].x ||
            moving[i].to.y != body->members[i].y)
            return false;
    return true;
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

// A pinned body may turn against what holds it, and the crowd is no true wall.
static void note_stuck(Body *body) {
    body->damage.stuck |=
        body->structure != STRUCTURE_HINGE && !body->joints.pinned && !body->nearby.by_crowd;
}

// Takes a body's cells off the grid. Their targets come next in Bodies.moving.
static void pick_up_cells(World *world, int index, bool must_walk) {
    Bodies *bodies = world->bodies;
    Body *body = body_of(world, index);
    Hull hull;
    const bool hollow = body_is_hollow(body);
    if (hollow) hull_trace(world, body, HULL_MARGIN, &hull);
    EACH_MEMBER(body, member) {
        MovingCell *moving = &bodies->moving.items[bodies->moving.count++];
        const Point target = moving->to;
        const Point from = cell_near(world, place_of(member), cell_centre(target));
        const Point to =
            !must_walk || way_is_clear(body, from, target) ? target : walk(world, from, target);
        *moving = (MovingCell){.member = member,
                               .from = from,
                               .to = to,
                               .body = (uint16_t)index,
                               .hold = (uint16_t)(must_walk ? hold_at(world, from) : NO_HOLD),
                               .aboard = hollow && hull_holds(&hull, to)};
        if (manhattan_distance(target, to) > MAX_LAG) note_stuck(body);
        if (moving->hold) hold_of(world, moving->hold)->others++;
        exchange(world, moving, GROUND);
    }
}

static bool reserve_moving(World *world, const Body *body) {
    Bodies *bodies = world->bodies;
    return RESERVE(world, bodies->moving, body->count) &&
           RESERVE(world, bodies->vacated, bodies->moving.count + body->count);
}

static void pick_up(World *world, int index) {
    Bodies *bodies = world->bodies;
    Body *body = body_of(world, index);
    // One that stayed put in a hold that moves would be left outside it.
    const bool is_cargo = hold_at(world, place_of(body->members)) && !body_is_fixed(body);
    if ((!is_cargo && outline_is_steady(world, body)) || !reserve_moving(world, body)) return;
    body->drawn = body->pose;
    MovingCell *targets = &bodies->moving.items[bodies->moving.count];
    outline_find_targets(world, body, targets);
    if (is_cargo || !all_in_place(world, body, targets)) pick_up_cells(world, index, true);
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
    } else if (phase_at(world, moving->to) != TRAIT_SOLID &&
               hold_at(world, moving->to) == moving->hold) {
        put_down(world, moving, moving->to);
    }
}

// A hold has room for all that was in it. It only fills up, so each search goes on from the last.
static bool find_room_in_hold(const World *world, int number, Point *found) {
    Hold *hold = hold_of(world, number);
    const Slice cells = body_of(world, hold->body)->cargo.cells;
    for (; cells.first + hold->searched < cells.end; hold->searched++) {
        *found = world->bodies->hold_cells.items[cells.first + hold->searched].at;
        if (hold_at(world, *found) == number && phase_at(world, *found) != TRAIT_SOLID) return true;
    }
    return false;
}

static void put_nearby(World *world, int i) {
    MovingCell *moving = &world->bodies->moving.items[i];
    Body *body = body_of(world, moving->body);
    const Vec middle = cell_centre(moving->to);
    const Vec lean = vec_sub(vec_add(body->pose.at, body_arm(body, moving->member)), middle);
    Point at;
    if (!vacancy_nearby(world, vec_add(middle, (Vec){lean.x / 64 % HALF, lean.y / 64 % HALF}),
                        TRAIT_POWDER, moving->hold, &at) &&
        !(moving->hold && find_room_in_hold(world, moving->hold, &at)))
        at = displace_vacancy(world, i);
    if (hold_at(world, moving->to) != moving->hold &&
        manhattan_distance(at, moving->to) > 2 * MAX_LAG)
        note_stuck(body);
    const int far = min_int(manhattan_distance(at, moving->to), MAX_SEARCH);
    body->crowd.work += (int64_t)4 * far * far * WORK_CELL_SEEN;
    put_down(world, moving, at);
}

// A closed body whose cells cannot follow it is held back by them.
static void hold_back(Body *body) {
    const Pose drawn = body->drawn;
    const Vec lead = vec_sub(body->pose.at, drawn.at);
    const Vec excess = {dead_zone(lead.x, MAX_VESSEL_LAG), dead_zone(lead.y, MAX_VESSEL_LAG)};
    const Fixed turn = angle_between(drawn.angle, body->pose.angle);
    const Fixed overturn = dead_zone(turn, fixed_div(MAX_VESSEL_LAG, body->shape.radius));
    if (!excess.x && !excess.y && !overturn) return;
    body->pose = (Pose){vec_sub(body->pose.at, excess), (body->pose.angle - overturn) % FULL_TURN};
    body->rotation = rotation_of(body->pose.angle);
    body->velocity =
        (Motion){excess.x ? 0 : body->velocity.x / 2, excess.y ? 0 : body->velocity.y, 0};
}

// Each goes down before the next is picked up, so it can always stay where it is.
static void move_vessel(World *world, int index) {
    Bodies *bodies = world->bodies;
    Body *body = body_of(world, index);
    const int first = bodies->moving.count;
    if (!body->cargo.first_hold || outline_is_steady(world, body) || !reserve_moving(world, body))
        return;
    MovingCell *targets = &bodies->moving.items[first];
    outline_find_targets(world, body, targets);
    if (enclosure_fit(world, body, targets) && !all_in_place(world, body, targets))
        pick_up_cells(world, index, false);
    for (int i = first; i < bodies->moving.count; i++) {
        put_in_place(world, &bodies->moving.items[i]);
        ASSERT(!bodies->moving.items[i].member);
    }
    hold_back(body);
}

void bodies_rasterize(World *world) {
    Bodies *bodies = world->bodies;
    bodies->moving.count = bodies->vacated.count = 0;
    bodies->steps_left = SURFACE_STEPS;
    bodies->nearby_steps_left = NEARBY_STEPS;
    cargo_lift(world);
    // Hinges come first, so that they keep their places where a body turns against them.
    for (int hinges = 1; hinges >= 0; hinges--)
        for (int i = 0; i < bodies->awake.count; i++) {
            const Body *body = body_of(world, bodies->awake.items[i]);
            if ((body->structure == STRUCTURE_HINGE) == hinges && !body->cargo.first_hold)
                pick_up(world, bodies->awake.items[i]);
        }
    const int count = bodies->moving.count;
    for (int i = 0; i < bodies->vessels.count; i++)
        move_vessel(world, bodies->vessels.items[i].index);
    for (int i = 0; i < count; i++) put_in_place(world, &bodies->moving.items[i]);
    for (int i = 0; i < count; i++)
        if (bodies->moving.items[i].member) put_nearby(world, i);
    cargo_stow(world);
    displace_all(world);
    cargo_unseal(world);
}
