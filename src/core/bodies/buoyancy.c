// Each row of a body is lifted by the weight of the liquid that stands beside it.
#include "core/bodies/buoyancy.h"

#include "core/bodies/flow.h"
#include "core/bodies/grid.h"
#include "core/bodies/hull.h"

enum {
    MAX_LOOK = 64, // past other bodies, for the liquid that they share
    HIDDEN = -1,
    FOLLOWING_SPEED = CELL_PER_TICK / 8,
    RIPPLE = 1000 / DENSITY_PER_WEIGHT, // a lesser difference of head presses nothing sideways
};

// The weight of the liquid beside a body, unless a wall hides it.
static int sample(const World *world, Point at, int side, BodyLoads *loads) {
    for (int far = 0; far < MAX_LOOK && owner_at(world, at) != GROUND; far++) at.x += side;
    if (phase_at(world, at) > TRAIT_LIQUID) return HIDDEN;
    if (!rests_there(world, at, TRAIT_LIQUID)) return 0;
    const uint8_t *cell = cell_at(world, at.x, at.y);
    loads->flow += flow_of_liquid(world, at);
    loads->viscosity = max_int(loads->viscosity, cell_friction(world, cell));
    loads->samples++;
    return weight_at(world, at);
}

static bool is_above_body(const Hull *hull, Point at) {
    return rect_holds(hull->area, at) && hull->columns[at.x - hull->area.x].first < at.y;
}

// A puddle that lies on the body is no pool, so this looks past it.
static int sample_clear_of(const World *world, const Hull *hull, Point at, int side,
                           BodyLoads *loads) {
    while (is_above_body(hull, at) && phase_at(world, at) == TRAIT_LIQUID &&
           phase_at(world, point_offset(at, side, 0)) <= TRAIT_LIQUID)
        at.x += side;
    // A body that a current drives leaves a gap behind it for a tick.
    const Point beyond = point_offset(at, side, 0);
    const bool in_wake =
        phase_at(world, at) < TRAIT_LIQUID && phase_at(world, beyond) == TRAIT_LIQUID &&
        !rect_holds(hull->area, beyond) && side * flow_of_liquid(world, beyond) < -FOLLOWING_SPEED;
    return sample(world, in_wake ? beyond : at, side, loads);
}

// Whether there is only the air that a body shuts in by leaning on a wall. Real contacts would
// leak, so that must not keep it down.
static bool is_shut_in(const World *world, const Hull *hull, Point at, int side) {
    while (rect_holds(hull->area, at) && hull->columns[at.x - hull->area.x].last > at.y &&
           phase_at(world, at) <= TRAIT_LIQUID)
        at.x += side;
    return is_wall(world, at);
}

// The weight of the liquid that stands above a hull's rows, at one side of it.
static int depth_above(const World *world, const Hull *hull, int side) {
    Point at = {side < 0 ? hull->area.x - 1 : hull->area.x + hull->area.width,
                hull->area.y + hull->area.height};
    int weight = 0;
    for (int far = 0; far < MAX_LOOK && phase_at(world, at) == TRAIT_LIQUID; far++, at.y++)
        weight += weight_at(world, at);
    return phase_at(world, at) < TRAIT_LIQUID ? weight : HIDDEN;
}

static int head_above(const World *world, const Body *body, const Hull *hull) {
    if (body->structure == STRUCTURE_ROPE) return 0;
    const int left = depth_above(world, hull, -1), right = depth_above(world, hull, 1);
    return left == HIDDEN || right == HIDDEN ? 0 : left - right;
}

// `head` is how much more liquid stands above this row at the left than at the right.
static int level_beside(const World *world, const Body *body, const Hull *hull, int row, int *head,
                        BodyLoads *loads) {
    const Rect area = hull->area;
    CellRange extent = hull->rows[row];
    const bool empty = extent.first > extent.last;
    if (empty) extent = (CellRange){area.x + 1, area.x + area.width - 2};
    const Point at_left = {extent.first - 1, area.y + row}, at_right = {extent.last + 1, at_left.y};
    const int left = sample_clear_of(world, hull, at_left, -1, loads);
    const int right = sample_clear_of(world, hull, at_right, 1, loads);
    if (left == HIDDEN || right == HIDDEN) return max_int(left, right);
    if (left != right && !body->joints.pinned &&
        is_shut_in(world, hull, left < right ? at_left : at_right, left < right ? -1 : 1))
        return max_int(left, right);
    *head = left || right ? *head + left - right : 0;
    const Vec arm = {0, to_fixed(area.y + row) + HALF - body->pose.at.y};
    if (!empty && body->structure != STRUCTURE_ROPE)
        loads_add_thrust(loads, arm, (Vec){dead_zone(*head, RIPPLE), 0});
    return (left + right) / 2;
}

// A body that fits its tank has no liquid beside it. It rests on what is under it, if that is
// dense enough, and rises through any that gets on top.
static int level_when_enclosed(const World *world, const Body *body, const Hull *hull,
                               BodyLoads *loads) {
    const int column = hull->area.width / 2, x = hull->area.x + column;
    const CellRange extent = hull->columns[column];
    if (extent.first > extent.last) return 0;
    const Point under = {x, extent.first - 1};
    if (!rests_there(world, under, TRAIT_LIQUID)) return 0;
    const int weight = sample(world, under, 0, loads);
    if (phase_at(world, (Point){x, extent.last + 1}) == TRAIT_LIQUID) return weight;
    return min_int(weight, (int)(body->shape.mass / body->count));
}

// The weight of a cell of the liquid outside, for each row of the hull.
static void find_levels(const World *world, const Body *body, const Hull *hull, int *levels,
                        BodyLoads *loads) {
    int enclosed = HIDDEN, head = head_above(world, body, hull);
    for (int row = hull->area.height - 1; row >= 0; row--) {
        levels[row] = level_beside(world, body, hull, row, &head, loads);
        if (levels[row] != HIDDEN) continue;
        if (enclosed == HIDDEN) enclosed = level_when_enclosed(world, body, hull, loads);
        levels[row] = enclosed;
    }
}

// Between its sides a hull displaces liquid too. Liquid in it or on it weighs as far as it is
// heavier than what is outside.
static void add_hold(const World *world, const Body *body, const Hull *hull, int row, int level,
                     BodyLoads *loads) {
    const CellRange sides = hull->rows[row];
    for (int x = hull->area.x; x < hull->area.x + hull->area.width; x++) {
        const Point at = {x, hull->area.y + row};
        const bool between = sides.first < x && x < sides.last;
        if (!between && !is_above_body(hull, at)) continue;
        const int phase = phase_at(world, at);
        if (phase > TRAIT_LIQUID || !in_world(world, at)) continue;
        const int lift =
            level - (phase == TRAIT_LIQUID && (level || rests_there(world, at, TRAIT_LIQUID))
                         ? weight_at(world, at)
                         : 0);
        if (lift > 0 && !between) continue;
        *(lift > 0 ? &loads->lift : &loads->load) += abs(lift);
        loads->torque += lift * (cell_centre(at).x - body->pose.at.x);
    }
}

// Lift goes by where each cell truly is, not by where it shows, so that there is a balance.
static void add_members(const Body *body, Rect area, const int *levels, BodyLoads *loads) {
    Fixed lift = 0;
    EACH_MEMBER(body, member) {
        const Vec arm = body_arm(body, member);
        const Fixed height = body->pose.at.y + arm.y - HALF - to_fixed(area.y);
        const int *low = &levels[clamp_int(fixed_floor(height), 0, area.height - 2)];
        const int step = low[0] - low[1];
        const Fixed share = to_fixed(low[0]) - step * (height & (ONE - 1));
        lift += share;
        loads->torque += fixed_mul(share, arm.x);
        loads->waterline += max_int(step, 0);
    }
    loads->lift += lift / ONE;
}

void buoyancy_add(const World *world, const Body *body, BodyLoads *loads) {
    if (!(world->phases & phase_bit(TRAIT_LIQUID))) return;
    Hull hull;
    int levels[MAX_HULL_SIDE];
    hull_trace(world, body, 1, &hull);
    memset(levels, 0, (size_t)hull.area.height * sizeof *levels);
    find_levels(world, body, &hull, levels, loads);
    if (!loads->samples) return;
    for (int row = 0; body_is_hollow(body) && row < hull.area.height; row++)
        add_hold(world, body, &hull, row, levels[row], loads);
    add_members(body, hull.area, levels, loads);
}
